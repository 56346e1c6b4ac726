package run

import (
	"errors"
	"io"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

func TestOnlyAnAnswerAboutTheSetupIsBadInput(t *testing.T) {
	for err, want := range map[error]bool{
		nil: false, io.ErrUnexpectedEOF: false,
		apierrors.NewBadRequest("no name"):                                                true,
		apierrors.NewInternalError(errors.New(".dat: field not declared in schema")):      true,
		apierrors.NewInternalError(errors.New("etcdserver: request timed out")):           false,
		apierrors.NewTimeoutError("request did not complete within the allotted time", 1): false,
		apierrors.NewTooManyRequests("slow down", 1):                                      false,
	} {
		if isRefusal(err) != want {
			t.Errorf("%v: want %t", err, want)
		}
	}
}
