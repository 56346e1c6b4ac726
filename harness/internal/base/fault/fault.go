// Package fault tells the user's mistakes from the harness's troubles, which have different exit codes.
package fault

import (
	"errors"
	"fmt"
	"strings"
	"syscall"
)

// The exit codes of the contract.
const (
	ExitOK           = 0
	ExitUnexpected   = 1
	ExitBadInput     = 2
	ExitInconclusive = 3
)

// ErrUnavailable marks a version of a program that this machine cannot have.
var ErrUnavailable = errors.New("cannot be had")

type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// Inputf makes an error that the user can cure by changing a file or a flag.
func Inputf(format string, args ...any) error {
	return inputError{fmt.Errorf(format, args...)}
}

// Input marks err as the user's to cure. It keeps nil.
func Input(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

// ExitCode treats every unmarked error as inconclusive: it says nothing of the chart.
func ExitCode(err error) int {
	switch {
	case err == nil:
		return ExitOK
	case errors.As(err, new(inputError)) && !isFullDisk(err):
		return ExitBadInput
	default:
		return ExitInconclusive
	}
}

// isFullDisk goes by the words, since Helm's library and our masking both flatten errors.
func isFullDisk(err error) bool {
	return strings.Contains(err.Error(), syscall.ENOSPC.Error()) || strings.Contains(err.Error(), syscall.EDQUOT.Error())
}

// LimitError says that some work was stopped at a limit that hookdiff sets.
type LimitError struct{ Limit string }

func (e *LimitError) Error() string { return "it went past the limit of " + e.Limit }
