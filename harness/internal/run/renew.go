package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"

	"github.com/hookdiff/hookdiff/harness/internal/kube"
	"github.com/hookdiff/hookdiff/harness/internal/record"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
)

// remains is what a cell left on a site that it had to itself. They stay until the next cell, since most such cells are the last.
type remains struct {
	objects []record.Live
	// lasting is true if the cell did what removing its objects would not undo.
	lasting bool
}

// Spent reports whether a chart has changed a cluster for good, so that the next one needs a new session.
func (x *Session) Spent() bool {
	return x.alive.Err() != nil || slices.ContainsFunc(x.sites, func(s *site) bool { return s.remains != nil && s.remains.lasting })
}

// renew readies a site for another chart with the same names. The engines start anew, since their caches would show the old objects.
func (x *Session) renew(ctx context.Context, s *site, next *scenario.Scenario) error {
	if s.remains.lasting {
		return errors.New("the cell before this one changed the cluster for good")
	}
	// It stays so if the removal fails.
	s.remains.lasting = true
	s.stopEngines()
	if err := removeAll(ctx, dynamic.NewForConfigOrDie(s.Admin), s.remains.objects); err != nil {
		return fmt.Errorf("removing what the last cell left: %w", err)
	}
	if x.assumesWork(next) {
		s.node.Meet(describeStranger(next))
		s.place.AssumeHealthy = unmanagedKinds(next)
	}
	return s.startEngines(x.alive, fmt.Sprint("-", x.sequence.Add(1)))
}

func removeAll(ctx context.Context, client dynamic.Interface, objects []record.Live) error {
	// A webhook could refuse the other deletions, and a Namespace or CRD waits for what it holds.
	turn := func(live record.Live) int {
		switch {
		case strings.HasSuffix(live.Kind, "WebhookConfiguration"), strings.Contains(live.Kind, "AdmissionPolicy"), live.Kind == "APIService":
			return 0
		case live.Kind == "Namespace", live.Kind == "CustomResourceDefinition":
			return 2
		default:
			return 1
		}
	}
	slices.SortFunc(objects, func(a, b record.Live) int { return cmp.Compare(turn(a), turn(b)) })
	for _, live := range objects {
		if err := remove(ctx, client, live); err != nil {
			return fmt.Errorf("%s: %w", live.Ref, err)
		}
	}
	for _, live := range objects {
		err := kube.Until(ctx, live.String()+" to go", 2*time.Minute, func() error {
			now, err := client.Resource(live.Resource).Namespace(live.Namespace).Get(ctx, live.Name, metav1.GetOptions{})
			if err == nil && string(now.GetUID()) == live.UID {
				return errors.New("it is still there")
			}
			return kube.IgnoreNotFound(err)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
