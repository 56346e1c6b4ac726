package trace

import "golang.org/x/mod/semver"

// The settings of a column of Argo CD.
const (
	ArgoServerSide = "ssa"
	ArgoAuto       = "auto"
)

// ArgoCD describes the traces of Argo CD.
var ArgoCD = Tool{
	Name:     "argocd",
	Title:    "Argo CD",
	Original: true,
	// See crdReadinessTimeout in its pkg/sync/sync_context.go.
	WaitsBrieflyForCRDs: true,
	Steps:               []Op{Install, Upgrade, Rollback, Uninstall, Wait},
	Quirks:              argoQuirks,
	Settings:            []string{ArgoServerSide, ArgoAuto},
	Automation:          ArgoAuto,
	SideBySide:          argoSideBySide,
}

func argoQuirks(version string) Quirks {
	isVersion2 := semver.Major("v"+version) == "v2"
	return Quirks{MayMissExpiredHook: isVersion2, TracksByLabel: isVersion2}
}

// wavePause is a little less than the 2 s, in milliseconds, that Argo CD puts between waves. Time never orders events; it only makes us claim less.
const wavePause = 1500

// argoSideBySide is true within one wave: for objects of one kind, for all deletions, and for delete hooks.
func argoSideBySide(a, b Event, op Op) bool {
	return b.Millis-a.Millis < wavePause && (a.Kind == b.Kind || a.Action == Deleted || op == Uninstall)
}
