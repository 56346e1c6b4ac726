package flux

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
)

// twinOf returns an account in hookdiff's namespace that has the rights of the HelmRelease's own, or "" if that names none.
// Flux looks for the account in the namespace of the HelmRelease, and drops an impersonation from a kubeconfig.
func (r *release) twinOf(ctx context.Context, own spec.HelmRelease) (string, error) {
	if own.ServiceAccount == "" {
		return "", nil
	}
	client := kubernetes.NewForConfigOrDie(r.control).RbacV1()
	local, localErr := client.RoleBindings("").List(ctx, metav1.ListOptions{})
	global, globalErr := client.ClusterRoleBindings().List(ctx, metav1.ListOptions{})
	if err := errors.Join(localErr, globalErr); err != nil {
		return "", err
	}
	bindings := local.Items
	for _, binding := range global.Items {
		bindings = append(bindings, rbacv1.RoleBinding{Subjects: binding.Subjects, RoleRef: binding.RoleRef})
	}
	twin := cluster.Twin(r.twin, own.Namespace, own.ServiceAccount)
	named := metav1.ObjectMeta{GenerateName: "hookdiff-", Labels: map[string]string{cluster.ControlLabel: "true"}}
	subjects := []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: r.namespace, Name: twin}}
	namespaces := []string{own.Namespace}
	for _, binding := range bindings {
		var err error
		switch {
		case !binds(binding, own):
		case binding.Namespace == "":
			_, err = client.ClusterRoleBindings().Create(ctx, &rbacv1.ClusterRoleBinding{ObjectMeta: named, Subjects: subjects, RoleRef: binding.RoleRef}, metav1.CreateOptions{})
		default:
			namespaces = append(namespaces, binding.Namespace)
			_, err = client.RoleBindings(binding.Namespace).Create(ctx, &rbacv1.RoleBinding{ObjectMeta: named, Subjects: subjects, RoleRef: binding.RoleRef}, metav1.CreateOptions{})
		}
		if err != nil {
			return "", err
		}
	}
	// The authorizer works from a cache.
	return twin, kubeapi.Until(ctx, "the account's rights", time.Minute, func() error {
		for _, namespace := range namespaces {
			wanted, wantedErr := r.countRules(ctx, cluster.AccountUser(own.Namespace, own.ServiceAccount), namespace)
			got, gotErr := r.countRules(ctx, cluster.AccountUser(r.namespace, twin), namespace)
			if err := errors.Join(wantedErr, gotErr); err != nil || got < wanted {
				return cmp.Or(err, errors.New("its twin has fewer"))
			}
		}
		return nil
	})
}

func binds(binding rbacv1.RoleBinding, own spec.HelmRelease) bool {
	return slices.ContainsFunc(binding.Subjects, func(subject rbacv1.Subject) bool {
		if subject.Kind == rbacv1.ServiceAccountKind {
			return subject.Name == own.ServiceAccount && cmp.Or(subject.Namespace, binding.Namespace) == own.Namespace
		}
		return subject.Name == cluster.AccountUser(own.Namespace, own.ServiceAccount) || subject.Name == "system:serviceaccounts:"+own.Namespace
	})
}

func (r *release) countRules(ctx context.Context, user, namespace string) (int, error) {
	as := rest.CopyConfig(r.control)
	as.Impersonate.UserName = user
	review := &authorizationv1.SelfSubjectRulesReview{Spec: authorizationv1.SelfSubjectRulesReviewSpec{Namespace: namespace}}
	review, err := kubernetes.NewForConfigOrDie(as).AuthorizationV1().SelfSubjectRulesReviews().Create(ctx, review, metav1.CreateOptions{})
	return len(review.Status.ResourceRules), err
}
