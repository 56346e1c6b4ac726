package engines

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
)

// Get fetches what the entries of --engine lack, and reads each version from its binary.
func Get(ctx context.Context, cache *tools.Cache, list []string) ([]engine.Engine, error) {
	choices, err := Parse(list)
	if err != nil {
		return nil, err
	}
	var all []engine.Engine
	isTwin := func(e engine.Engine) bool {
		return slices.ContainsFunc(all, func(other engine.Engine) bool { return other.Column() == e.Column() })
	}
	for _, choice := range choices {
		e, err := get(ctx, cache, choice)
		for number := 2; err == nil && choice.Path != "" && isTwin(e); number++ {
			choice.Twin = strconv.Itoa(number)
			e, err = get(ctx, cache, choice)
		}
		if errors.Is(err, fault.ErrUnavailable) && !slices.Contains(Pinned(), choice.Plain()) {
			return nil, fault.Input(err)
		} else if err != nil {
			return nil, err
		}
		if !isTwin(e) {
			all = append(all, e)
		}
	}
	return all, nil
}

func get(ctx context.Context, cache *tools.Cache, choice engine.Choice) (engine.Engine, error) {
	choice, err := resolveNewest(ctx, choice)
	if err != nil {
		return nil, err
	}
	return Named(choice.Tool).Get(ctx, cache, choice)
}

// Renderer returns the Helm that an engine is, or renders with.
func Renderer(ctx context.Context, cache *tools.Cache, choice engine.Choice) (engine.Program, error) {
	choice, err := resolveNewest(ctx, choice)
	if err != nil {
		return engine.Program{}, err
	}
	return Named(choice.Tool).Renderer(ctx, cache, choice)
}

func resolveNewest(ctx context.Context, choice engine.Choice) (engine.Choice, error) {
	if choice.Version != newest {
		return choice, nil
	}
	releases, err := tools.Releases(ctx, Named(choice.Tool).Module(NewestLine(choice.Tool).Version))
	if err != nil {
		return choice, err
	}
	choice.Version = releases[len(releases)-1]
	return choice, nil
}

// SplitByReadiness parts the entries of --engine into those that can start first, and the pinned ones that are built after those.
// Where all are yet to be built, the first goes first.
func SplitByReadiness(cache *tools.Cache, list []string) (first, later []string) {
	// Get reports a list that does not parse.
	choices, _ := Parse(list)
	for _, choice := range choices {
		if choice.Path != "" || !slices.Contains(Pinned(), choice.Plain()) {
			return list, nil
		}
		if slices.ContainsFunc(Named(choice.Tool).Entries(choice.Version), func(entry string) bool { return !cache.Has(entry) }) {
			later = append(later, choice.String())
		} else {
			first = append(first, choice.String())
		}
	}
	if len(first) == 0 && len(later) > 0 {
		return later[:1], later[1:]
	}
	return first, later
}
