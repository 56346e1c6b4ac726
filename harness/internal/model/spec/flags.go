package spec

import (
	"maps"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// helmFlag is a further flag that a step may give Helm. A list of them is closed, since other flags run programs or name other clusters.
type helmFlag struct {
	ops []trace.Op
	// inHelm3 is the flag of the same meaning there, "" if that is Helm 3's default, or lacksFlag.
	inHelm3 string
}

// PostRenderFlag sends the rendering through a post-renderer that changes nothing.
const PostRenderFlag = "--post-renderer=cat"

const lacksFlag = "-"

var (
	install   = []trace.Op{trace.Install}
	upgrade   = []trace.Op{trace.Upgrade}
	uninstall = []trace.Op{trace.Uninstall}
	test      = []trace.Op{trace.Test}
	deploying = []trace.Op{trace.Install, trace.Upgrade}
	applying  = []trace.Op{trace.Install, trace.Upgrade, trace.Rollback}
	changing  = []trace.Op{trace.Upgrade, trace.Rollback}
	waiting   = []trace.Op{trace.Install, trace.Upgrade, trace.Rollback, trace.Uninstall}
)

// helmFlags has them as Helm 4 spells them.
var helmFlags = map[string]helmFlag{
	"--atomic":                  {deploying, "--atomic"},
	PostRenderFlag:              {deploying, PostRenderFlag},
	"--cascade=foreground":      {uninstall, "--cascade=foreground"},
	"--cascade=orphan":          {uninstall, "--cascade=orphan"},
	"--cleanup-on-fail":         {changing, "--cleanup-on-fail"},
	"--create-namespace":        {deploying, "--create-namespace"},
	"--dry-run":                 {[]trace.Op{trace.Rollback, trace.Uninstall}, "--dry-run"},
	"--dry-run=client":          {deploying, "--dry-run=client"},
	"--dry-run=server":          {deploying, "--dry-run=server"},
	"--filter=name=chosen":      {test, "--filter=name=chosen"},
	"--filter=!name=chosen":     {test, "--filter=!name=chosen"},
	"--force-conflicts":         {applying, lacksFlag},
	"--force-replace":           {applying, "--force"},
	"--history-max=2":           {changing, "--history-max=2"},
	"--ignore-not-found":        {uninstall, "--ignore-not-found"},
	"--install":                 {upgrade, "--install"},
	"--keep-history":            {uninstall, "--keep-history"},
	"--replace":                 {install, "--replace"},
	"--reset-then-reuse-values": {upgrade, "--reset-then-reuse-values"},
	"--reset-values":            {upgrade, "--reset-values"},
	"--reuse-values":            {upgrade, "--reuse-values"},
	"--server-side=false":       {applying, ""},
	"--server-side=true":        {applying, lacksFlag},
	"--skip-crds":               {deploying, "--skip-crds"},
	"--take-ownership":          {deploying, "--take-ownership"},
	"--wait-for-jobs":           {applying, "--wait-for-jobs"},
	"--wait=hookOnly":           {waiting, ""},
	"--wait=legacy":             {waiting, "--wait"},
}

// HelmFlagsFor lists the flags that a step may have.
func HelmFlagsFor(op trace.Op) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(helmFlags)), func(flag string) bool { return !slices.Contains(helmFlags[flag].ops, op) })
}

// InHelm3 spells the flags for Helm 3. It also returns one that Helm 3 has nothing for, or "".
func InHelm3(flags []string) (spelled []string, lacking string) {
	for _, flag := range flags {
		switch own := helmFlags[flag].inHelm3; own {
		case lacksFlag:
			lacking = flag
		case "":
		default:
			spelled = append(spelled, own)
		}
	}
	return spelled, lacking
}
