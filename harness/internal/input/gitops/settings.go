package gitops

import (
	"encoding/json"
	"maps"
	"regexp"

	"sigs.k8s.io/yaml"
)

// syncSettings matches the keys of argocd-cm that change how an Application is compared and synced, and can do nothing else.
// Health checks and actions are left out: they are Lua, which can read files, and with its open libraries run commands.
var syncSettings = regexp.MustCompile(`^(application\.(resourceTrackingMethod|instanceLabelKey)|resource\.(exclusions|inclusions|compareoptions|` +
	`ignoreResourceUpdatesEnabled|customizations\.(ignoreDifferences|ignoreResourceUpdates|knownTypeFields)\..*))$`)

// argoSettings returns the data of the argocd-cm that is in charge of the Application.
func (f *finder) argoSettings(m *manifest) map[string]string {
	for _, found := range f.lookUp(m, reference{Kind: "ConfigMap", Name: "argocd-cm"}) {
		// One that cannot be read sets nothing.
		data, _, _ := found.data()
		return data
	}
	return nil
}

func (f *finder) settingsFor(m *manifest) map[string]string {
	data := f.argoSettings(m)
	maps.DeleteFunc(data, func(key, _ string) bool { return !syncSettings.MatchString(key) })
	if len(data) == 0 {
		return nil
	}
	return data
}

// awaitsChildren is true if argocd-cm restores the health check of Applications, without which a wave does not wait for one.
func (f *finder) awaitsChildren(m *manifest) bool {
	data := f.argoSettings(m)
	var byKind map[string]json.RawMessage
	_ = yaml.Unmarshal([]byte(data["resource.customizations"]), &byKind)
	return data["resource.customizations.health.argoproj.io_Application"] != "" || byKind["argoproj.io/Application"] != nil
}
