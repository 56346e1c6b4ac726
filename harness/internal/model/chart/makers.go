package chart

import (
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// describingKinds are the last words of the custom kinds that only configure something which runs already, and so make no object.
var describingKinds = strings.Fields(`Route RouteTCP RouteUDP Gateway GatewayClass Grant Proxy VirtualService ServiceEntry Middleware Filter Ingress Mapping
	Monitor Probe Scrape Rule Rules Dashboard Datasource Folder Policy Authentication Autoscaler ScaledObject Issuer Store Class Config Option Constraints`)

// IsOperated reports whether the document is a custom resource for which an operator may run or make something.
func (d Document) IsOperated() bool {
	return d.IsCustom() && !slices.ContainsFunc(describingKinds, func(word string) bool { return strings.HasSuffix(d.Kind, word) })
}

// secretFields are those in which cert-manager, External Secrets, the Secrets Store CSI driver, Vault's operator and Crossplane take the name of the Secret to make.
var secretFields = []string{
	"spec.secretName",
	"spec.target.name",
	"spec.secretObjects.secretName",
	"spec.destination.name",
	"spec.writeConnectionSecretToRef.name",
}

func (d Document) namedSecrets() (names []string) {
	for _, field := range secretFields {
		for _, place := range kube.Places(d.Content.Object, field) {
			if name, isSet := place.Value().(string); isSet {
				names = append(names, name)
			}
		}
	}
	return names
}

// MayMake reports whether the operator of a custom resource could make the object for it.
func (d Document) MayMake(ref trace.Ref) bool {
	if !d.IsCustom() || (d.Namespace != "" && d.Namespace != ref.Namespace) {
		return false
	}
	named := d.namedSecrets()
	switch {
	case len(named) > 0 && (d.IsOperated() || d.Kind == "SecretProviderClass"):
		return ref.Kind == "Secret" && slices.Contains(named, ref.Name)
	case !d.IsOperated():
		return false
	case strings.HasSuffix(d.Kind, "Secret"):
		return ref.Kind == "Secret" && ref.Name == d.Name
	case ref.Kind == "PersistentVolumeClaim" && !strings.Contains(d.Kind, "Claim") && !strings.Contains(d.Kind, "Volume"):
		return false
	}
	// Other operators name what they make after the resource, or as its spec says.
	mentioned := ref.Name == d.Name || strings.HasPrefix(ref.Name, d.Name+"-") || strings.Contains(ref.Name, "."+d.Name+".")
	kube.EachString(d.Content.Object["spec"], func(_, text string) { mentioned = mentioned || text == ref.Name })
	return mentioned
}
