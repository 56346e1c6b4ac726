package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/input/config"
	"github.com/hookdiff/hookdiff/harness/internal/input/gitops"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
)

// Subject loads and renders one release. The note says in what the check differs from the real release, or is "".
func (r *Repository) Subject(ctx context.Context, release gitops.Release) (subject *Subject, note string, err error) {
	if r.chart != nil {
		return r.chart, "", nil
	}
	loaded, err := release.Load(ctx, r.Source, r.Options.Progress.Note)
	if err != nil {
		return nil, "", err
	}
	q := r.requestFor(release, loaded)
	if err := q.validate(); err != nil {
		return nil, "", errors.New(strings.TrimPrefix(err.Error(), "--"))
	}
	options := r.Options
	options.Engines = r.enginesFor(release)
	current, notes := stepOf(loaded), loaded.Notes
	if _, existed := r.earlier[release.Name]; existed && q.upgrades() {
		var note string
		if subject, note, err = r.upgradeOf(ctx, q, release.Name, loaded, options); err != nil {
			note = r.withoutUpgrade(err.Error())
		}
		if note != "" {
			notes = append(notes, note)
		}
	}
	if subject == nil || err != nil {
		if subject, err = q.subject(ctx, release.Name, current, current, options.Renderers()); err != nil {
			return nil, "", err
		}
	}
	subject.HasNeighbours = len(r.Releases) > 1
	return subject, strings.Join(notes, "; "), r.setColumns(subject, release, options.Engines)
}

func stepOf(loaded *gitops.Loaded) scenario.Step {
	return scenario.Step{Chart: loaded.Chart, Values: loaded.Values, Deployment: loaded.Deployment}
}

func (r *Repository) setColumns(subject *Subject, release gitops.Release, list []string) error {
	choices, err := engines.Parse(list)
	if err != nil {
		return err
	}
	for _, choice := range choices {
		// With --engine every release runs under all, and a binary's version is not known yet.
		if len(r.Options.Engines) == 0 {
			subject.Columns = append(subject.Columns, choice.Column)
		}
		// Before an adopt, what Helm does is a part of the release's own story.
		if choice.Tool == release.Tool && !subject.NamesEngines() {
			subject.Request.DeployedBy = release.Tool
		}
	}
	if release.Tool == "" {
		return nil
	}
	return needsItsCluster(subject)
}

// needsItsCluster is for a deployed release that counts on what only its real cluster has. An error from that would be ours.
func needsItsCluster(subject *Subject) error {
	defined := map[schema.GroupKind]bool{}
	for _, d := range subject.Documents {
		if kind, isCRD := d.Defines(); isCRD {
			defined[kind] = true
		}
	}
	var lacking []string
	for _, d := range subject.Documents {
		kind := d.Content.GroupVersionKind().GroupKind()
		switch {
		case (kind.Group == "argoproj.io" && strings.HasPrefix(kind.Kind, "App")) || strings.HasSuffix(kind.Group, ".toolkit.fluxcd.io"):
			reason := fmt.Sprintf("its chart renders %s, which is for a live Argo CD or Flux; pipe what `helm template` makes of it into `hookdiff check -`", d.Ref)
			return &gitops.NotCheckedError{Reason: reason}
		case d.IsCustom() && !d.IsTest() && !defined[kind] && !slices.Contains(lacking, kind.String()):
			lacking = append(lacking, kind.String())
		}
	}
	if len(lacking) > 0 {
		return &gitops.NotCheckedError{Reason: fmt.Sprintf("it needs its cluster's CRDs for %s; add them with `setup` in %s, or with --setup", phrase.List(lacking), config.FileName)}
	}
	return nil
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
