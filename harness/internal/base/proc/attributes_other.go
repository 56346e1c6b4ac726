//go:build !linux

package proc

import "syscall"

// Only Linux has a parent-death signal. Elsewhere `hookdiff clean` ends the children of a killed run.
func attributes(bool) *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
