// Package bisect finds the release in which an engine's behaviour changed.
package bisect

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

// Probe compares two versions. It returns fault.ErrUnavailable if one cannot be had.
type Probe func(base, head string) ([]results.Divergence, error)

// Result is the last release that behaves as the first, and the first that does not.
type Result struct {
	Before, After string
	// Untried lists the releases between them, which cannot be had.
	Untried []string
	// Divergences are those between the first release and After. It is empty if both ends behave alike.
	Divergences []results.Divergence
}

// Search takes versions in order. If the behaviour changed more than once, it finds one of the changes.
func Search(all []string, probe Probe) (Result, error) {
	versions, first := slices.Clone(all), all[0]
	divergences, err := probe(first, all[len(all)-1])
	if err != nil {
		return Result{}, err
	}
	for len(versions) > 2 && len(divergences) > 0 {
		middle := len(versions) / 2
		switch found, err := probe(first, versions[middle]); {
		case errors.Is(err, fault.ErrUnavailable):
			versions = slices.Delete(versions, middle, middle+1)
		case err != nil:
			return Result{}, err
		case len(found) == 0:
			versions = versions[middle:]
		default:
			divergences, versions = found, versions[:middle+1]
		}
	}
	result := Result{Before: versions[0], After: versions[len(versions)-1], Divergences: divergences}
	result.Untried = all[slices.Index(all, result.Before)+1 : slices.Index(all, result.After)]
	return result, nil
}

// Sentence says where the change is, and no more exactly than is known.
func (r Result) Sentence(column string) string {
	switch {
	case len(r.Divergences) == 0:
		return fmt.Sprintf("%s %s and %s behave alike.", column, r.Before, r.After)
	case len(r.Untried) > 0:
		return fmt.Sprintf("%s changed after %s, and by %s. The releases between cannot be had: %s.", column, r.Before, r.After, strings.Join(r.Untried, ", "))
	case !adjacent(r.Before, r.After):
		return fmt.Sprintf("%s changed after %s, and by %s. The Go module proxy lists no release between.", column, r.Before, r.After)
	default:
		return fmt.Sprintf("%s changed in %s; %s is the release before.", column, r.After, r.Before)
	}
}

// adjacent is false where the numbers show a gap, as they do with a proxy that lists only some releases.
func adjacent(before, after string) bool {
	a, b := numbers(before), numbers(after)
	return b == [3]int{a[0], a[1], a[2] + 1} || b == [3]int{a[0], a[1] + 1, 0} || b == [3]int{a[0] + 1, 0, 0}
}

func numbers(version string) (parts [3]int) {
	for i, part := range strings.SplitN(version, ".", 3) {
		parts[i], _ = strconv.Atoi(part)
	}
	return parts
}
