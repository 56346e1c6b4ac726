package guarantee

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// KeepsIdentity is the guarantee that what the chart generates once stays as it is.
var KeepsIdentity = Guarantee{
	ID:         "keeps-identity",
	BrokenWhen: "A generated password, key or ID changes, under whatever name, while data or a workload that holds the old one lives on",
	check: func(step *facts.Step) []Violation {
		switch {
		case step.Op == trace.Uninstall:
			return deletedIdentities(step)
		case step.Index == 0 || step.Op == trace.Test || step.Op == trace.Wait:
			return nil
		default:
			return slices.Concat(changedIdentities(step), renamedIdentities(step))
		}
	},
}

func changedIdentities(step *facts.Step) (violations []Violation) {
	for _, ref := range step.Written() {
		object := step.Object(ref)
		secrets, certificates := regenerated(step, object)
		if len(secrets)+len(certificates) == 0 || step.Chart.IsScratch(object) {
			continue
		}
		v := Violation{Breach: IdentityChanged, Object: ref, Fields: slices.Concat(secrets, certificates), Related: step.FollowersOf(ref)}
		v.Message = fmt.Sprintf("the %s gives %s a new %s.", step.Label(), ref, phrase.List(v.Fields))
		if object.Lasts() {
			v.Message = fmt.Sprintf("the %s gives %s a new %s.", step.Label(), ref, phrase.List(step.Regenerated(ref)))
		}
		if step.Did(ref, trace.Deleted) {
			v.Breach = IdentityRecreated
			v.Message = fmt.Sprintf("the %s deletes %s and makes it anew, with a new %s.", step.Label(), ref, phrase.List(v.Fields))
		}
		holder, harm := whoHolds(step, ref, secrets)
		switch {
		case step.Op == trace.Install && holder != heldByData:
			// After an uninstall only data can have the old one.
			continue
		case len(secrets) == 0:
			v.Severity = errorIf(facts.IsMeantToStay(object))
			v.Message += " That is a new certificate: until every Pod has loaded it, a client that expects one of the two refuses the other."
		case holder == heldOutside && ref.Kind != "Secret":
			continue
		default:
			v.Severity = errorIf(holder != heldByNone || facts.IsMeantToStay(object))
			v.Message += " " + harm
		}
		violations = append(violations, v)
	}
	return violations
}

// regenerated lists the fields that changed although nobody asked for that.
func regenerated(step *facts.Step, object trace.Object) (secrets, certificates []string) {
	for _, field := range step.Changed(object.Ref) {
		switch content := contentOf(step, object, field); {
		case isCopied(step, object.Ref, field):
		case content == trace.CertificateContent && object.Kind == "Secret":
			certificates = append(certificates, field)
		case content.IsIdentity():
			secrets = append(secrets, field)
		}
	}
	return secrets, certificates
}

var variableValue = regexp.MustCompile(`\.env\[\d+\]\.value$`)

// contentOf is "" for a field whose change is not that of a generated value.
func contentOf(step *facts.Step, object trace.Object, field string) trace.Content {
	if object.Lasts() && !step.ChangesChart() {
		for path, content := range object.Varying {
			if trace.IsWithin(path, field) && variableValue.MatchString(path) && content.IsIdentity() {
				return content
			}
		}
	}
	if (object.Kind != "Secret" && object.Kind != "ConfigMap") || !strings.HasPrefix(field, "data.") {
		return ""
	}
	content := object.Varying[field]
	// Runs that were saved without the fields, and charts that render only once, leave open which ones are generated.
	if isUnknown := object.Kind == "Secret" && len(object.Varying) == 0 && !object.Is(trace.Static); isUnknown {
		if step.ChangesChart() && !object.Is(trace.Generated) {
			return ""
		} else if object.Is(trace.Certificate) {
			return trace.CertificateContent
		}
		return trace.RandomValue
	}
	if !step.ChangesChart() {
		return content
	}
	isAdded := !slices.Contains(step.Previous().Get(object.Ref).Keys, field)
	// The text around a value that `lookup` keeps may have changed with the chart.
	mayBeKept := content == trace.RandomPart && object.Is(trace.LooksUp) && step.RunsHelm()
	if isAdded || mayBeKept {
		return ""
	}
	return content
}

func isCopied(step *facts.Step, ref trace.Ref, field string) bool {
	return slices.ContainsFunc(step.EventsOf(ref), func(e trace.Event) bool { return slices.Contains(e.Copied, field) })
}

// holder is what may still have a value that has been replaced.
type holder int

const (
	heldByNone holder = iota
	heldOutside
	heldByWorkload
	heldByData
)

// knownElsewhere matches the name of a key whose value is of use only if someone else knows it too, or has stored something under it.
// A key that only signs sessions is known to its workload alone.
var knownElsewhere = regexp.MustCompile(`(?i)pass(word|wd|phrase)|encrypt|(api|master|access|root|admin)[-_.]?(key|token)`)

// whoHolds takes the fields that have changed, and also returns a sentence on the harm.
func whoHolds(step *facts.Step, ref trace.Ref, fields []string) (holder, string) {
	users := step.Chart.Where(func(o trace.Object) bool {
		return o.Lasts() && (o.Ref == ref || slices.Contains(step.Object(o.Ref).Uses, ref))
	})
	if claim, found := survivingClaim(step, users); found && (len(users) > 0 || ref.Kind == "Secret") {
		return heldByData, fmt.Sprintf("%s lives on, and what is locked or encrypted in it with the old password or key is out of reach.", claim)
	}
	for _, user := range users {
		restarts := slices.ContainsFunc(step.Changed(user.Ref), func(field string) bool { return trace.IsWithin(field, "spec.template") })
		if step.Survives(user.Ref) && !restarts {
			return heldByWorkload, fmt.Sprintf("The running Pods of %s keep the old password or key, and later ones get the new.", user.Ref)
		}
	}
	if len(users) == 0 {
		return heldOutside, "No Pod mounts it, so whoever has read it keeps a password or key that no longer holds."
	}
	if slices.ContainsFunc(fields, knownElsewhere.MatchString) {
		return heldOutside, "The Pods that use it restart, but whoever logs in with it, or stores something under it outside the release, still has the old one."
	}
	return heldByNone, "The Pods that use it restart, and the release keeps no data. A database or a client outside it may still hold the old password or key."
}

// survivingClaim prefers one that the workloads mount themselves. A password is as often that of a database beside them.
func survivingClaim(step *facts.Step, workloads []trace.Object) (claim trace.Ref, found bool) {
	for _, stored := range step.Cell.Stored {
		if stored.Kind != "PersistentVolumeClaim" || !step.Survives(stored.Ref) {
			continue
		}
		if slices.ContainsFunc(workloads, func(workload trace.Object) bool { return workload.Mounts(stored.Ref) }) {
			return stored.Ref, true
		}
		claim, found = stored.Ref, true
	}
	return claim, found
}

// deletedIdentities is for hooks, which not every tool deletes with the release.
func deletedIdentities(step *facts.Step) (violations []Violation) {
	for _, e := range step.Deletions() {
		object := step.Object(e.Ref)
		_, isUsed := step.Chart.LastingUser(e.Ref)
		if e.Kind != "Secret" || !e.ByEngine() || object.Hook() == "" || !isUsed || len(generatedKeys(object)) == 0 {
			continue
		}
		v := Violation{Breach: IdentityDeleted, Severity: results.Warning, Object: e.Ref, Event: &e}
		v.Message = fmt.Sprintf("the uninstall deletes the hook %s, and the next install generates another %s.", e.Ref, phrase.List(generatedKeys(object)))
		if holder, harm := whoHolds(step, e.Ref, nil); holder == heldByData {
			v.Severity = results.Error
			v.Message += " " + harm
		}
		violations = append(violations, v)
	}
	return violations
}

// generatedKeys lists the fields of a Secret's data that hold a password, a key or an ID.
func generatedKeys(secret trace.Object) []string {
	return slices.DeleteFunc(slices.Clone(secret.Keys), func(key string) bool { return !secret.Varying[key].IsIdentity() })
}
