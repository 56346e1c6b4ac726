package charts

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	helmchart "helm.sh/helm/v3/pkg/chart"
)

// checkLock refuses a lock file that was made for other dependencies. Helm keeps this sum in an internal
// package, so a test holds ours to the lock files that Helm writes.
func checkLock(parsed *helmchart.Chart) error {
	declared, lock := parsed.Metadata.Dependencies, parsed.Lock
	sum, err := digestOf([2][]*helmchart.Dependency{withRepositoryURLs(declared), lock.Dependencies})
	if err != nil || sum == lock.Digest {
		return err
	}
	lockFile, chartFile := "Chart.lock", "Chart.yaml"
	if parsed.Metadata.APIVersion == helmchart.APIVersionV1 {
		lockFile, chartFile = "requirements.lock", "requirements.yaml"
		// Helm 2 summed the declared ones alone.
		sum, err := digestOf(map[string][]*helmchart.Dependency{"dependencies": declared})
		if err != nil || sum == lock.Digest {
			return err
		}
	}
	return fmt.Errorf("%s is out of sync with the dependencies in %s, so `helm dependency build` refuses it, and Argo CD with it. "+
		"Run `helm dependency update`", lockFile, chartFile)
}

func digestOf[T any](value T) (string, error) {
	text, err := json.Marshal(value)
	return fmt.Sprintf("sha256:%x", sha256.Sum256(text)), err
}

// withRepositoryURLs puts each saved repository's URL in place of its alias, as Helm does before it sums.
func withRepositoryURLs(dependencies []*helmchart.Dependency) []*helmchart.Dependency {
	var resolved []*helmchart.Dependency
	for _, dependency := range dependencies {
		entry := *dependency
		alias, isAlias := repositoryAlias(entry.Repository)
		for _, saved := range userRepositories() {
			if isAlias && saved.Name == alias {
				entry.Repository = saved.URL
			}
		}
		resolved = append(resolved, &entry)
	}
	return resolved
}
