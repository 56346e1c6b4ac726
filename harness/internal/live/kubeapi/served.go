package kubeapi

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensionsclient "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/typed/apiextensions/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
)

// AwaitServed returns when discovery lists the kinds of the named CRDs.
func AwaitServed(ctx context.Context, config *rest.Config, limit time.Duration, crds ...string) error {
	if len(crds) == 0 {
		return nil
	}
	client := discovery.NewDiscoveryClientForConfigOrDie(config)
	return Until(ctx, "the new kinds", limit, func() error {
		// An error about some other group does not matter here.
		_, lists, _ := client.ServerGroupsAndResources()
		served := map[string]bool{}
		for _, list := range lists {
			for _, resource := range list.APIResources {
				served[resource.Name+"."+path.Dir(list.GroupVersion)] = true
			}
		}
		if at := slices.IndexFunc(crds, func(name string) bool { return !served[name] }); at >= 0 {
			// Discovery is costly, and the server is busy with those very CRDs.
			return errors.Join(fmt.Errorf("%s is not served", crds[at]), Sleep(ctx, 150*time.Millisecond))
		}
		return nil
	})
}

// Backdate makes an established CRD look an hour old. The API server holds back each creation of a younger one's kind for 2 s.
func Backdate(ctx context.Context, config *rest.Config, name string) error {
	crds := apiextensionsclient.NewForConfigOrDie(config).CustomResourceDefinitions()
	return Until(ctx, "the CRD "+name, time.Minute, func() error {
		crd, err := crds.Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		for i, condition := range crd.Status.Conditions {
			if condition.Type == apiextensionsv1.Established && condition.Status == apiextensionsv1.ConditionTrue {
				crd.Status.Conditions[i].LastTransitionTime = metav1.NewTime(time.Now().Add(-time.Hour))
				_, err = crds.UpdateStatus(ctx, crd, metav1.UpdateOptions{})
				return err
			}
		}
		return errors.New("it is not established")
	})
}
