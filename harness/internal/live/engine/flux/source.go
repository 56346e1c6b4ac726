package flux

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

var helmChartResource = schema.GroupVersionResource{Group: "source.toolkit.fluxcd.io", Version: "v1", Resource: "helmcharts"}

// source stands in for source-controller: it serves archives on loopback, each under a name that cannot be guessed.
type source struct {
	charts   dynamic.ResourceInterface
	address  string
	archives sync.Map
}

func serveCharts(ctx context.Context, charts dynamic.ResourceInterface) (*source, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &source{charts: charts, address: listener.Addr().String()}
	server := &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	// A server that has stopped shows in the controller's next error.
	go func() { _ = server.Serve(listener) }()
	context.AfterFunc(ctx, func() { _ = server.Close() })
	return s, nil
}

func (s *source) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	stored, _ := s.archives.Load(strings.TrimPrefix(request.URL.Path, "/"))
	archive, found := stored.([]byte)
	if !found {
		http.NotFound(w, request)
		return
	}
	http.ServeContent(w, request, "chart.tgz", time.Time{}, bytes.NewReader(archive))
}

type chartStatus struct {
	ObservedGeneration int64    `json:"observedGeneration"`
	Artifact           artifact `json:"artifact"`
}

type artifact struct {
	URL      string `json:"url"`
	Digest   string `json:"digest"`
	Revision string `json:"revision"`
}

// publish returns the name of a new HelmChart. Changing an old one would wake the controller before the step's values are there.
func (s *source) publish(ctx context.Context, c *chart.Chart) (string, error) {
	archive, err := pack(c)
	if err != nil {
		return "", err
	}
	chartName := "chart-" + strings.ToLower(rand.Text())
	s.archives.Store(chartName, archive)
	object := new(unstructured.Unstructured)
	object.SetGroupVersionKind(helmChartResource.GroupVersion().WithKind("HelmChart"))
	object.SetName(chartName)
	if object, err = s.charts.Create(ctx, object, metav1.CreateOptions{}); err != nil {
		return "", err
	}
	digest := fmt.Sprintf("sha256:%x", sha256.Sum256(archive))
	status, err := json.Marshal(chartStatus{
		ObservedGeneration: object.GetGeneration(),
		Artifact:           artifact{URL: "http://" + s.address + "/" + chartName, Digest: digest, Revision: digest},
	})
	if err != nil {
		return "", err
	}
	_, err = s.charts.Patch(ctx, chartName, types.MergePatchType, fmt.Appendf(nil, `{"status":%s}`, status), metav1.PatchOptions{}, "status")
	return chartName, err
}

// pack keeps every file byte for byte, which `helm package` does not.
func pack(c *chart.Chart) ([]byte, error) {
	var archive bytes.Buffer
	compressed := gzip.NewWriter(&archive)
	files := tar.NewWriter(compressed)
	for _, file := range c.Files {
		if err := files.WriteHeader(&tar.Header{Name: "chart/" + file.Name, Mode: 0o644, Size: int64(len(file.Data))}); err != nil {
			return nil, err
		}
		if _, err := files.Write(file.Data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(files.Close(), compressed.Close())
	return archive.Bytes(), err
}
