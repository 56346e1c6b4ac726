package argocd

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
)

// apiServer controls Argo CD through argocd-server, as the argocd CLI and the web UI do.
type apiServer struct {
	// address is its host and port, and token a session of its admin.
	address, token string
}

var httpClient = &http.Client{Timeout: 3 * time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

// call sends a request to the REST form of the API.
func (s *apiServer) call(ctx context.Context, method, path string, body, reply any) error {
	var encoded bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&encoded).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, "http://"+s.address+"/api/v1/"+path, &encoded)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept-Encoding", "identity")
	if s.token != "" {
		request.Header.Set("Authorization", "Bearer "+s.token)
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return errors.Join(context.Cause(ctx), err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
		return err
	case response.StatusCode == http.StatusOK && reply != nil:
		return json.Unmarshal(data, reply)
	case response.StatusCode == http.StatusOK:
		return nil
	}
	var failure struct{ Message string }
	understood := response.StatusCode < http.StatusInternalServerError && response.StatusCode != http.StatusUnauthorized
	if json.Unmarshal(data, &failure) == nil && understood && !engine.IsTrouble(failure.Message) {
		return &refusalError{failure.Message}
	}
	answer := &serverError{message: cmp.Or(failure.Message, string(bytes.TrimSpace(data)))}
	return fmt.Errorf("%s %s: Argo CD's API server answered %s: %w", method, path, response.Status, answer)
}

// serverError is an answer that may be about the request, or about the server's own state.
type serverError struct{ message string }

func (e *serverError) Error() string { return e.message }

func (s *apiServer) login(ctx context.Context, password string) error {
	var session struct{ Token string }
	err := s.call(ctx, http.MethodPost, "session", struct {
		Username string `json:"username"`
		Password string `json:"password"`
	}{"admin", password}, &session)
	s.token = session.Token
	return err
}

func (s *apiServer) lacks(engine.Request, engine.Target) string { return "" }

func (s *apiServer) addCluster(ctx context.Context, entry clusterEntry) error {
	return s.call(ctx, http.MethodPost, "clusters", entry, nil)
}

func (s *apiServer) create(ctx context.Context, app *manifest) error {
	return s.call(ctx, http.MethodPost, "applications?validate=false", app, nil)
}

func (s *apiServer) update(ctx context.Context, name string, spec applicationSpec) error {
	return s.call(ctx, http.MethodPut, "applications/"+name+"/spec?validate=false", spec, nil)
}

func (s *apiServer) sync(ctx context.Context, name string, request syncRequest) error {
	return s.call(ctx, http.MethodPost, "applications/"+name+"/sync", request, nil)
}

func (s *apiServer) rollback(ctx context.Context, name string, historyID int, prune bool) error {
	return s.call(ctx, http.MethodPost, "applications/"+name+"/rollback", struct {
		ID    int  `json:"id"`
		Prune bool `json:"prune"`
	}{historyID, prune}, nil)
}

func (s *apiServer) terminate(ctx context.Context, name string) error {
	return s.call(ctx, http.MethodDelete, "applications/"+name+"/operation", nil, nil)
}

func (s *apiServer) refresh(ctx context.Context, name string) (string, error) {
	var refreshed application
	err := s.call(ctx, http.MethodGet, "applications/"+name+"?refresh=normal", nil, &refreshed)
	return refreshed.Metadata.ResourceVersion, err
}

func (s *apiServer) deleteWithCascade(ctx context.Context, name string) error {
	return s.call(ctx, http.MethodDelete, "applications/"+name+"?cascade=true", nil, nil)
}

func (s *apiServer) tree(ctx context.Context, name string) ([]treeNode, error) {
	var tree struct{ Nodes []treeNode }
	err := s.call(ctx, http.MethodGet, "applications/"+name+"/resource-tree", nil, &tree)
	return tree.Nodes, err
}

func (s *apiServer) comparedStates(ctx context.Context, name string) ([]comparedState, error) {
	var managed struct{ Items []comparedState }
	err := s.call(ctx, http.MethodGet, "applications/"+name+"/managed-resources", nil, &managed)
	return managed.Items, err
}
