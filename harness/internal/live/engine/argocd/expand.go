package argocd

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"regexp"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
)

// Expand implements engine.Expander, with the call behind `argocd appset generate`. It stores nothing.
func (i *instance) Expand(ctx context.Context, wanted spec.ApplicationSet) ([]json.RawMessage, error) {
	server, hasServer := i.controls.(*apiServer)
	if !hasServer {
		return nil, errors.New("this Argo CD has no ApplicationSets")
	}
	if err := i.setClusters(ctx, server, wanted.Clusters); err != nil {
		return nil, err
	}
	set := wanted.JSON
	for standIn, byName := range wanted.Repositories {
		var files []chart.File
		for name, data := range byName {
			files = append(files, chart.File{Name: name, Data: data})
		}
		home, err := os.MkdirTemp(i.home, "generator-")
		if err != nil {
			return nil, err
		}
		repo := repository{home: home}
		if err := repo.commit(ctx, files); err != nil {
			return nil, err
		}
		url, err := json.Marshal("file://" + repo.dir())
		if err != nil {
			return nil, err
		}
		set = bytes.ReplaceAll(set, []byte(`"`+standIn+`"`), url)
	}
	return server.generate(ctx, set)
}

func (s *apiServer) generate(ctx context.Context, set []byte) ([]json.RawMessage, error) {
	request := struct {
		Set json.RawMessage `json:"applicationSet"`
	}{set}
	var reply struct{ Applications []json.RawMessage }
	err := s.call(ctx, http.MethodPost, "applicationsets/generate", request, &reply)
	// The server answers a fault of the set's with a 500 too.
	if failure := new(serverError); errors.As(err, &failure) && !engine.IsTrouble(failure.message) {
		return nil, fault.Inputf("Argo CD does not expand it: %s", withoutTemplate(failure.message))
	} else if errors.As(err, new(*refusalError)) {
		return nil, fault.Inputf("Argo CD does not expand it: %w", err)
	}
	return reply.Applications, err
}

var quotedTemplate = regexp.MustCompile(`(?s)(failed to (?:parse|execute go) template) .*: (template: )`)

// withoutTemplate is the first line of the message without the field that it quotes, which may be the user's values.
func withoutTemplate(message string) string {
	words, _, _ := strings.Cut(quotedTemplate.ReplaceAllString(message, "$1: $2"), "\n")
	return words
}
