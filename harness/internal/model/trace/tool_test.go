package trace

import "testing"

func TestOnlyHelmsOwnHooksHaveAnOrderAmongOneKind(t *testing.T) {
	plain := Event{Ref: Ref{Kind: "ConfigMap"}}
	hook, argoHook := plain, plain
	hook.Hook = "pre-install"
	argoHook.Hook, argoHook.PlainToHelm = "PreSync", true
	if Helm.SideBySide(plain, hook, Install) || !Helm.SideBySide(plain, argoHook, Install) {
		t.Error("a hook must come in order, and an object with only Argo CD's annotation beside the plain ones")
	}
}
