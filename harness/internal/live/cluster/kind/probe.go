package kind

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/distribution/reference"

	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
)

// offlineImageVariable is set by fixtures/node-image/offline to the name of the image that `make node-image` builds.
const offlineImageVariable = "HOOKDIFF_OFFLINE_IMAGE"

// Probe finds an engine and gets the node image, or says in one line why kind cannot run.
func Probe(ctx context.Context, kubernetes string, progress func(string)) (Provider, error) {
	engine, err := FindEngine(ctx)
	if err != nil {
		return Provider{}, err
	}
	p := Provider{Engine: engine, Image: tools.Pins().NodeImages[kubernetes], Kubernetes: kubernetes}
	if offline := os.Getenv(offlineImageVariable); offline != "" {
		p.Image, p.Offline = offline+":v"+kubernetes, true
	} else if p.Image == "" {
		p.Image = "kindest/node:v" + kubernetes
	}
	if engine == podman && !p.Offline {
		// podman assumes no registry for a short name.
		full, err := reference.ParseNormalizedNamed(p.Image)
		if err != nil {
			return p, err
		}
		p.Image = full.String()
	}
	if _, err := engineCommand(ctx, time.Minute, engine, "image", "inspect", p.Image); err == nil {
		return p, nil
	}
	if p.Offline {
		return p, fmt.Errorf("%s has no image %s (run make node-image KUBERNETES=%s)", engine, p.Image, kubernetes)
	}
	progress("pulling " + p.ImageName() + " with " + engine)
	if _, err := engineCommand(ctx, 20*time.Minute, engine, "pull", "--quiet", p.Image); err != nil {
		return p, fmt.Errorf("%s cannot pull %s", engine, p.ImageName())
	}
	return p, nil
}

// ImageName is the image without its digest.
func (p Provider) ImageName() string {
	name, _, _ := strings.Cut(p.Image, "@")
	return name
}
