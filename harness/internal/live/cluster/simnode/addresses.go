package simnode

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// The name is reserved, so it leads nowhere.
var addressPatch = []byte(`{"status":{"loadBalancer":{"ingress":[{"hostname":"hookdiff.invalid"}]}}}`)

// followAddresses gives load balancers and Ingresses the address that Argo CD and `helm --wait` wait for. kind has none either.
func (n *Node) followAddresses(ctx context.Context) {
	follow(ctx, n.client.CoreV1().RESTClient(), "services", new(corev1.Service), func(ctx context.Context, service *corev1.Service, gone bool) {
		if gone || service.Spec.Type != corev1.ServiceTypeLoadBalancer || len(service.Status.LoadBalancer.Ingress) > 0 {
			return
		}
		n.assume(service.Namespace, "Service/"+service.Name+" was assumed to get an address")
		go keepTrying(ctx, func() error {
			_, err := n.client.CoreV1().Services(service.Namespace).Patch(ctx, service.Name, types.MergePatchType, addressPatch, metav1.PatchOptions{}, "status")
			return err
		})
	})
	follow(ctx, n.client.NetworkingV1().RESTClient(), "ingresses", new(networkingv1.Ingress), func(ctx context.Context, ingress *networkingv1.Ingress, gone bool) {
		if gone || len(ingress.Status.LoadBalancer.Ingress) > 0 {
			return
		}
		n.assume(ingress.Namespace, "Ingress/"+ingress.Name+" was assumed to get an address")
		go keepTrying(ctx, func() error {
			_, err := n.client.NetworkingV1().Ingresses(ingress.Namespace).Patch(ctx, ingress.Name, types.MergePatchType, addressPatch, metav1.PatchOptions{}, "status")
			return err
		})
	})
}
