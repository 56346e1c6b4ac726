package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/input/config"
	"github.com/hookdiff/hookdiff/harness/internal/input/gitops"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// side is a release at one revision.
type side struct {
	*gitops.Release
	*gitops.Loaded
	step scenario.Step
	// isEarlier is true at the merge base.
	isEarlier bool
	supplied  []supplied
}

func load(ctx context.Context, release *gitops.Release, isEarlier bool) (*side, error) {
	loaded, err := release.Load(ctx)
	if err != nil {
		return nil, err
	}
	s := &side{Release: release, Loaded: loaded, isEarlier: isEarlier}
	s.step = scenario.Step{Chart: loaded.Chart, Values: loaded.Values, Deployment: loaded.Deployment}
	s.step.Release = scenario.Release{Name: loaded.Release, Namespace: loaded.Namespace}
	return s, nil
}

// Subject loads and renders one release. The note says in what the check differs from the real release, or is "".
func (r *Repository) Subject(ctx context.Context, release *gitops.Release) (subject *Subject, note string, err error) {
	if r.chart != nil {
		return r.chart, "", nil
	}
	now, err := load(ctx, release, r.isRemoved(release))
	if err != nil {
		return nil, "", err
	}
	q := r.requestFor(release, now.Loaded)
	if err := q.validate(); err != nil {
		return nil, "", errors.New(strings.TrimPrefix(err.Error(), "--"))
	}
	options := r.Options
	options.Engines = r.enginesFor(release)
	choices, err := engines.Parse(options.Engines)
	if err != nil {
		return nil, "", err
	}
	if err := r.checkSchema(ctx, now, choices); err != nil {
		return nil, "", err
	}
	p := plan{Repository: r, request: q, renderers: options.Renderers(), now: now}
	p.isDeployed = slices.ContainsFunc(choices, func(choice engine.Choice) bool { return choice.Tool == release.Tool })
	if subject, err = p.subject(ctx); err != nil {
		return nil, "", withPlaceholders(err, now.Loaded)
	}
	subject.release, subject.HasNeighbours = release, len(r.Releases) > 1
	r.setColumns(subject, release, choices)
	return subject, strings.Join(now.Notes, "; "), nil
}

// withPlaceholders keeps a chart that refuses a made-up value from being bad input.
func withPlaceholders(err error, loaded *gitops.Loaded) error {
	if fault.ExitCode(err) != fault.ExitBadInput || len(loaded.Assumed) == 0 {
		return err
	}
	const reason = "it does not render with what the input has (%s); give the rest under `variables` or `cluster` in %s: %s"
	return &gitops.NotCheckedError{Reason: fmt.Sprintf(reason, loaded.Assumed[0], config.FileName, err)}
}

// checkSchema holds the manifest to its tool's schema. What the merge base had too is no news, and evidently gets through.
func (r *Repository) checkSchema(ctx context.Context, now *side, choices []engine.Choice) error {
	at := slices.IndexFunc(choices, func(choice engine.Choice) bool { return choice.Tool == now.Tool })
	if at < 0 || now.isEarlier {
		return nil
	}
	choice := choices[at]
	if r.schemas[choice] == nil {
		cache, err := r.Options.Cache()
		if err != nil {
			return err
		}
		crd, err := engines.Schema(ctx, cache, choice)
		if err == nil {
			r.schemas[choice], err = gitops.NewSchema(crd)
		}
		if err != nil {
			return &gitops.NotCheckedError{Reason: "its tool's schema cannot be had: " + err.Error()}
		}
	}
	problems := r.schemas[choice].Problems(now.Manifest())
	if len(problems) == 0 {
		return nil
	}
	sentence := fmt.Sprintf("the schema of %s refuses it: %s", trace.ToolNamed(now.Tool).Title, strings.Join(problems, "; "))
	if r.since == nil || r.since.Earlier[now.Release] == nil || !slices.Equal(problems, r.schemas[choice].Problems(r.since.Earlier[now.Release].Manifest())) {
		return errors.New(sentence)
	}
	now.Notes = append(now.Notes, "as at "+r.ChangedSince+", "+sentence)
	return nil
}

func (r *Repository) setColumns(subject *Subject, release *gitops.Release, choices []engine.Choice) {
	// Before an adopt, what Helm does is a part of the release's own story.
	if slices.ContainsFunc(choices, func(choice engine.Choice) bool { return choice.Tool == release.Tool }) && !subject.NamesEngines() {
		subject.Request.DeployedBy = release.Tool
	}
	// Only the manifest's own tool can follow it to another name, or share an object between two releases as it would.
	if subject.Request.Change == results.Renamed || len(subject.WithCompanions()) > len(subject.Steps) {
		subject.OnlyTool = subject.Request.DeployedBy
	}
	// With --engine every release runs under all, and a binary's version is not known yet.
	if len(r.Options.Engines) > 0 {
		return
	}
	for _, choice := range choices {
		subject.Columns = append(subject.Columns, choice.Column)
	}
}

// OnlySubject is for a command that takes one release.
func (r *Repository) OnlySubject(ctx context.Context, command string) (*Subject, error) {
	if count := len(r.Releases); count != 1 {
		return nil, fault.Inputf("%s takes one release, and there are %d: choose one with --only NAME", command, count)
	}
	release := r.Releases[0]
	subject, note, err := r.Subject(ctx, release)
	if note != "" {
		r.Options.Progress.Note(release.Name + ": " + note)
	}
	if errors.As(err, new(*gitops.NotCheckedError)) {
		return nil, fmt.Errorf("%s: %s is not checked: %w", release.Place(), release.Name, err)
	} else if err != nil {
		return nil, fault.Inputf("%s: %w", release.Place(), err)
	}
	return subject, nil
}
