package argocd

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/engine"
)

// refusalError is the API server's answer to a request that it understood.
type refusalError struct{ message string }

func (e *refusalError) Error() string { return e.message }

var httpClient = &http.Client{Timeout: 3 * time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

// call sends a request to the REST form of the API that the argocd CLI and the web UI use.
func (i *Instance) call(ctx context.Context, method, path string, body, reply any) error {
	var encoded bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&encoded).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, "http://"+i.Address+"/api/v1/"+path, &encoded)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept-Encoding", "identity")
	if i.Token != "" {
		request.Header.Set("Authorization", "Bearer "+i.Token)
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
	return fmt.Errorf("%s %s: Argo CD's API server answered %s: %s", method, path, response.Status, bytes.TrimSpace(data))
}

func (i *Instance) login(ctx context.Context, password string) (string, error) {
	var session struct{ Token string }
	err := i.call(ctx, http.MethodPost, "session", struct {
		Username string `json:"username"`
		Password string `json:"password"`
	}{"admin", password}, &session)
	return session.Token, err
}

type destinations struct {
	mu    sync.Mutex
	known map[string]bool
}

type clusterEntry struct {
	Name       string   `json:"name"`
	Server     string   `json:"server"`
	Namespaces []string `json:"namespaces,omitempty"`
	Config     struct {
		BearerToken        string `json:"bearerToken"`
		DisableCompression bool   `json:"disableCompression"`
		TLS                struct {
			CAData []byte `json:"caData"`
		} `json:"tlsClientConfig"`
	} `json:"config"`
}

// Destination registers the cluster under the installer's identity, as `argocd cluster add` does, and returns its URL.
func (i *Instance) Destination(ctx context.Context, target engine.Target) (string, error) {
	entry := clusterEntry{Name: "hookdiff", Server: target.Identity.Host}
	if target.NamespaceAdmin {
		// Argo CD keeps one identity for each URL. Kubernetes' client drops the query.
		entry = clusterEntry{Name: target.Release, Server: entry.Server + "?as=" + target.Release, Namespaces: []string{target.Namespace}}
	}
	entry.Config.BearerToken, entry.Config.TLS.CAData, entry.Config.DisableCompression = target.Identity.BearerToken, target.Identity.CAData, true

	i.destinations.mu.Lock()
	defer i.destinations.mu.Unlock()
	if i.destinations.known[entry.Server] {
		return entry.Server, nil
	}
	if err := i.call(ctx, http.MethodPost, "clusters", entry, nil); err != nil {
		return "", fmt.Errorf("adding the cluster to Argo CD: %s", err.Error())
	}
	if i.destinations.known == nil {
		i.destinations.known = map[string]bool{}
	}
	i.destinations.known[entry.Server] = true
	return entry.Server, nil
}
