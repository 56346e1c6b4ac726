package trace

import (
	"slices"
	"strconv"
	"strings"
)

// Object is what an object says of itself, without its content.
type Object struct {
	Ref
	GenerateName string `json:"generateName,omitempty"`
	// Annotations holds only Helm's and Argo CD's life-cycle annotations.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Uses lists the accounts, roles, secrets, config maps and claims that it needs.
	Uses []Ref `json:"uses,omitempty"`
	// Grants lists the accounts that a binding gives its role to.
	Grants []Ref `json:"grants,omitempty"`
	// ClaimTemplates names those of a StatefulSet.
	ClaimTemplates []string `json:"claimTemplates,omitempty"`
	// Defines is the kind that a CRD adds.
	Defines  string `json:"defines,omitempty"`
	Template string `json:"template,omitempty"`
	Line     int    `json:"line,omitempty"`
	Study
}

// Study is what the renderings of a chart show of one object, and no trace does. Only a check's declared objects have one.
type Study struct {
	Traits []Trait `json:"traits,omitempty"`
	// Changes lists the fields in which the upgrade's chart renders it otherwise than the install's.
	Changes []string `json:"changes,omitempty"`
	// Earlier is the object as the install's chart renders it, if that is another chart and has it too.
	Earlier *Object `json:"earlier,omitempty"`
	// Nulls lists the fields of its spec that the template writes with no value.
	Nulls []string `json:"nulls,omitempty"`
	// Keys lists the fields of a Secret's or a ConfigMap's data.
	Keys []string `json:"keys,omitempty"`
	// Varying maps the fields that differ from one rendering to the next to what they hold.
	Varying map[string]Content `json:"varying,omitempty"`
	// RepeatedKeys lists the keys that one mapping of its YAML has twice.
	RepeatedKeys []string `json:"repeatedKeys,omitempty"`
	// ServedAs is the apiVersion to use, if the object has one that Kubernetes no longer serves.
	ServedAs string `json:"servedAs,omitempty"`
	// Unsupplied lists those of Uses that nothing in the chart or the setup renders, or could make.
	Unsupplied []Ref `json:"unsupplied,omitempty"`
	// MayDelete lists the chart's objects that the roles of a hook Job single out for it to delete.
	MayDelete []Ref `json:"mayDelete,omitempty"`
	// SelectedBy lists the Services of other workloads that would send traffic to the Pods of a hook Job too.
	SelectedBy []Ref `json:"selectedBy,omitempty"`
}

// Content is what a field holds that is new in each rendering.
type Content string

// The contents that are told apart.
const (
	// RandomValue is a password, a key or an ID, and RandomPart a longer text with one in it.
	RandomValue Content = "random-value"
	RandomPart  Content = "random-part"
	// CertificateContent is a certificate, or the private key beside one.
	CertificateContent Content = "certificate"
	// SaltedHash stands for the same password whatever its salt.
	SaltedHash Content = "salted-hash"
	ClockTime  Content = "clock-time"
)

// IsIdentity is true for what something else may have to know.
func (c Content) IsIdentity() bool { return c == RandomValue || c == RandomPart }

// IsWithin reports whether the path is that of the field or of one below it.
func IsWithin(path, field string) bool {
	rest, found := strings.CutPrefix(path, field)
	return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// Mounts reports whether the workload's Pods mount the claim. A StatefulSet calls its own TEMPLATE-SET-ORDINAL.
func (o Object) Mounts(claim Ref) bool {
	isOwn := func(template string) bool {
		ordinal, found := strings.CutPrefix(claim.Name, template+"-"+o.Name+"-")
		_, err := strconv.Atoi(ordinal)
		return found && err == nil && claim.Namespace == o.Namespace
	}
	return claim.Kind == "PersistentVolumeClaim" && (slices.Contains(o.Uses, claim) || slices.ContainsFunc(o.ClaimTemplates, isOwn))
}

// InCRDsFolder reports whether it comes from the crds/ of the chart or of a subchart.
func (o Object) InCRDsFolder() bool {
	parts := strings.Split(o.Template, "/")
	for len(parts) > 2 && parts[0] == "charts" {
		parts = parts[2:]
	}
	return parts[0] == "crds"
}

// FiresOn reports whether the object is a Helm hook of the operation.
func (o Object) FiresOn(op Op) bool {
	word := strings.NewReplacer("uninstall", "delete", "adopt", "upgrade").Replace(string(op))
	return o.Has(HelmHook, "pre-"+word) || o.Has(HelmHook, "post-"+word)
}
