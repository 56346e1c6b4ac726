package argocd

import (
	"context"
	"errors"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
)

// controls is how a user tells Argo CD what to do. Each method takes the Application's name.
type controls interface {
	// lacks says why the step cannot be done, or is "".
	lacks(request engine.Request, target engine.Target) string
	addCluster(ctx context.Context, entry clusterEntry) error
	create(ctx context.Context, app *manifest) error
	update(ctx context.Context, name string, spec applicationSpec) error
	sync(ctx context.Context, name string, request syncRequest) error
	rollback(ctx context.Context, name string, historyID int, prune bool) error
	terminate(ctx context.Context, name string) error
	// refresh returns when the controller has compared again, with a resourceVersion of the Application that shows it.
	refresh(ctx context.Context, name string) (string, error)
	deleteWithCascade(ctx context.Context, name string) error
	// tree lists what Argo CD's cache holds of the Application. It returns errors.ErrUnsupported if there is no way to ask.
	tree(ctx context.Context, name string) ([]treeNode, error)
	// comparedStates returns both sides of the last comparison, for each object.
	comparedStates(ctx context.Context, name string) ([]comparedState, error)
}

// refusalError is Argo CD's answer to a request that it understood.
type refusalError struct{ message string }

func (e *refusalError) Error() string { return e.message }

// asTrouble keeps the refusal of a request that we made on our own account from passing for a step's result.
func asTrouble(err error) error {
	if errors.As(err, new(*refusalError)) {
		return errors.New(err.Error())
	}
	return err
}

// syncRequest is what `argocd app sync` sends.
type syncRequest struct {
	Prune     bool          `json:"prune"`
	DryRun    bool          `json:"dryRun,omitempty"`
	Resources []resourceRef `json:"resources,omitempty"`
	Retry     *spec.Retry   `json:"retryStrategy,omitempty"`
	Strategy  syncStrategy  `json:"strategy"`
}

type syncStrategy struct {
	Hook struct{} `json:"hook"`
}

type treeNode struct {
	resourceRef
	UID             string
	ResourceVersion record.Revision `json:"resourceVersion,string"`
}

type clusterEntry struct {
	Name       string        `json:"name"`
	Server     string        `json:"server"`
	Namespaces []string      `json:"namespaces,omitempty"`
	Config     clusterConfig `json:"config"`
}

type clusterConfig struct {
	BearerToken        string    `json:"bearerToken"`
	DisableCompression bool      `json:"disableCompression"`
	TLS                tlsConfig `json:"tlsClientConfig"`
}

type tlsConfig struct {
	CAData []byte `json:"caData"`
}
