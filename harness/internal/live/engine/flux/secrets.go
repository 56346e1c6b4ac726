package flux

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
)

// store returns the name of a Secret with the data. The same data keeps its name, since a new name would change the HelmRelease.
func (i *instance) store(ctx context.Context, data map[string][]byte) (string, error) {
	text, err := json.Marshal(data)
	if err != nil {
		return "", err
	}
	named := metav1.ObjectMeta{Name: fmt.Sprintf("given-%.16x", sha256.Sum256(text)), Labels: map[string]string{cluster.ControlLabel: "true"}}
	_, err = i.secrets.Create(ctx, &corev1.Secret{ObjectMeta: named, Data: data}, metav1.CreateOptions{})
	if apierrors.IsAlreadyExists(err) {
		err = nil
	}
	return named.Name, err
}

// kubeConfig gives the controller the installer's user, as the kubeconfig of a remote cluster.
func (r *release) kubeConfig(ctx context.Context) (*kubeConfig, error) {
	file := filepath.Join(r.Dir, "kubeconfig")
	if err := cluster.WriteKubeconfig(file, r.Identity, r.Namespace); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	secret, err := r.store(ctx, map[string][]byte{"value": text})
	return &kubeConfig{SecretRef: reference{Name: secret}}, err
}

// keepIntegers hands the values over as the user's HelmRelease has them. Flux reads a number as a float, unless it is at a targetPath.
func (r *release) keepIntegers(ctx context.Context, request engine.Request, wanted *releaseSpec) error {
	if request.HelmRelease.Spec == nil || len(request.Values.Integers) == 0 {
		return nil
	}
	data := map[string][]byte{"values.yaml": wanted.Values}
	wanted.Values, wanted.ValuesFrom = nil, []reference{{}}
	for i, setting := range request.Values.Integers {
		at, key := strings.LastIndex(setting, "="), fmt.Sprint("number-", i)
		data[key] = []byte(setting[at+1:])
		wanted.ValuesFrom = append(wanted.ValuesFrom, reference{ValuesKey: key, TargetPath: setting[:at]})
	}
	secret, err := r.store(ctx, data)
	for i := range wanted.ValuesFrom {
		wanted.ValuesFrom[i].Kind, wanted.ValuesFrom[i].Name = "Secret", secret
	}
	return err
}
