package engine

import "testing"

func TestAReplacedFieldGoesInAnyLetterCase(t *testing.T) {
	got, err := Overlay([]byte(`{"Sources":[1],"syncpolicy":{"Retry":1,"kept":2}}`), []string{"sources", "syncPolicy.retry"}, struct{}{})
	if want := `{"syncpolicy":{"kept":2}}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
