package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

const (
	// SystemNamespace holds hookdiff's own accounts.
	SystemNamespace = trace.ControlPrefix
	// ControlActor does an engine's own bookkeeping, which the audit log leaves out.
	ControlActor = "control"
	// ControlLabel marks hookdiff's and the engines' own objects, which the recorder does not watch.
	ControlLabel = "hookdiff.dev/control"

	accountPrefix = "system:serviceaccount:"
)

// NewControlNamespace names a namespace for an engine's own objects. The name cannot be guessed, so no chart can aim at it.
func NewControlNamespace() string {
	return trace.ControlPrefix + "-" + strings.ToLower(rand.Text()[:10])
}

// Identity makes a user for actor: an admin of the namespace, or of the cluster if namespace is empty.
func (c *Cluster) Identity(ctx context.Context, actor, namespace string) (*rest.Config, error) {
	client, err := kubernetes.NewForConfig(c.Admin)
	if err != nil {
		return nil, err
	}
	name := strings.TrimSuffix(actor+"."+namespace, ".")
	accounts := client.CoreV1().ServiceAccounts(SystemNamespace)
	if _, err := accounts.Create(ctx, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{}); err != nil && !apierrors.IsAlreadyExists(err) {
		return nil, err
	}
	if err := grantAdmin(ctx, client, name, namespace); err != nil && !apierrors.IsAlreadyExists(err) {
		return nil, err
	}
	lifetime := int64((30 * 24 * time.Hour).Seconds())
	token, err := accounts.CreateToken(ctx, name, &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: &lifetime}}, metav1.CreateOptions{})
	if err != nil {
		return nil, err
	}
	config := Unthrottled(rest.AnonymousClientConfig(c.Admin))
	config.BearerToken = token.Status.Token

	// The authorizer works from a cache, and `admin` is empty until a controller has filled it.
	return config, kubeapi.Until(ctx, "the rights of "+name, time.Minute, func() error {
		return errors.Join(
			may(ctx, client, name, authorizationv1.ResourceAttributes{Namespace: namespace, Verb: "create", Resource: "secrets"}),
			may(ctx, client, name, authorizationv1.ResourceAttributes{Namespace: namespace, Verb: "list", Resource: "configmaps"}),
			may(ctx, client, name, authorizationv1.ResourceAttributes{Namespace: namespace, Verb: "create", Group: rbacv1.GroupName, Resource: "roles"}))
	})
}

func may(ctx context.Context, client kubernetes.Interface, account string, what authorizationv1.ResourceAttributes) error {
	allowed, err := AccountMay(ctx, client, SystemNamespace, account, what)
	if err == nil && !allowed {
		return fmt.Errorf("it may not %s %s", what.Verb, what.Resource)
	}
	return err
}

// AccountMay asks the API server whether a ServiceAccount may do something.
func AccountMay(ctx context.Context, client kubernetes.Interface, namespace, account string, what authorizationv1.ResourceAttributes) (bool, error) {
	review, err := client.AuthorizationV1().SubjectAccessReviews().Create(ctx, &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User:               AccountUser(namespace, account),
		Groups:             []string{"system:authenticated", "system:serviceaccounts", "system:serviceaccounts:" + namespace},
		ResourceAttributes: &what,
	}}, metav1.CreateOptions{})
	return err == nil && review.Status.Allowed, err
}

// AccountUser is a ServiceAccount's user name.
func AccountUser(namespace, account string) string { return accountPrefix + namespace + ":" + account }

func grantAdmin(ctx context.Context, client kubernetes.Interface, account, namespace string) error {
	object := metav1.ObjectMeta{Name: "hookdiff:" + account, Labels: map[string]string{ControlLabel: "true"}}
	subjects := []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: SystemNamespace, Name: account}}
	var err error
	if namespace == "" {
		binding := &rbacv1.ClusterRoleBinding{ObjectMeta: object, Subjects: subjects, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: "cluster-admin"}}
		_, err = client.RbacV1().ClusterRoleBindings().Create(ctx, binding, metav1.CreateOptions{})
	} else {
		binding := &rbacv1.RoleBinding{ObjectMeta: object, Subjects: subjects, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: "admin"}}
		_, err = client.RbacV1().RoleBindings(namespace).Create(ctx, binding, metav1.CreateOptions{})
	}
	return err
}

// Actor shortens an audit log's user name: "helm" for Helm's users, "job-controller" for that controller's account.
func Actor(user string) string {
	if account, ours := strings.CutPrefix(user, AccountUser(SystemNamespace, "")); ours {
		actor, _, _ := strings.Cut(account, ".")
		return actor
	}
	if controller, ok := strings.CutPrefix(user, AccountUser("kube-system", "")); ok && strings.Contains(controller, "-") {
		return controller
	}
	return user
}

// Twin names an account in an engine's namespace that has the rights of one of the user's. The mark keeps those of two cells apart.
func Twin(mark, namespace, account string) string {
	return "as-" + mark + "." + namespace + "." + account
}

var twinUser = regexp.MustCompile(accountPrefix + trace.ControlPrefix + `-\w+:as-\w+\.([\w-]+)\.`)

// WithoutTwins gives each in the text the name of the user's account.
func WithoutTwins(text string) string { return twinUser.ReplaceAllString(text, accountPrefix+"$1:") }
