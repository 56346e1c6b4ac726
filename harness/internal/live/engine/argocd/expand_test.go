package argocd

import "testing"

func TestAFaultOfATemplateDoesNotQuoteItsText(t *testing.T) {
	const cause = `template: :2:8: executing "" at <.typo>: map has no entry for key "typo"`
	got := withoutTemplate("unable to generate Applications: failed to execute go template password: marked\nhost: {{.typo}}: " + cause + "\nlogs")
	if want := "unable to generate Applications: failed to execute go template: " + cause; got != want {
		t.Errorf("got %s", got)
	}
}
