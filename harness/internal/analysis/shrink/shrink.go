// Package shrink finds a small part of something for which a predicate still holds. It knows nothing of what the predicate asks.
package shrink

import "slices"

// few is the number of units up to which most are likely to be needed, so that trying to drop several at once only wastes trials.
const few = 8

// Subset drops ever smaller chunks, down to single units, and returns those that it could not drop. The predicate must hold for all the units.
func Subset[T any](units []T, holds func([]T) (bool, error)) ([]T, error) {
	for size := (len(units) + 1) / 2; size > 0; size /= 2 {
		if len(units) <= few {
			size = 1
		}
		for start := 0; start < len(units); {
			rest := slices.Concat(units[:start], units[min(start+size, len(units)):])
			ok, err := holds(rest)
			if err != nil {
				return units, err
			}
			if ok {
				units = rest
			} else {
				start += size
			}
		}
	}
	return units, nil
}
