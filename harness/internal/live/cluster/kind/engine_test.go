package kind

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
)

func fakeDocker(version, host, info string) string {
	return fmt.Sprintf("case $1 in --version) echo '%s';; context) echo '%s';; info) echo '%s';; esac", version, host, info)
}

func TestFindEngine(t *testing.T) {
	const (
		version, socket = "Docker version 28.2.2", "unix:///var/run/docker.sock"
		rootful         = `{"ServerVersion":"28","CgroupVersion":"1"}`
		rootless        = `{"ServerVersion":"28","SecurityOptions":["name=rootless"],"CgroupVersion":"2","MemoryLimit":true,"PidsLimit":true,"CPUShares":true,"CgroupDriver":"%s"}`
		rootlessPodman  = `echo '{"host":{"cgroupVersion":"v2","cgroupControllers":[%s],"security":{"rootless":true}}}'`
	)
	for name, c := range map[string]struct{ docker, podman, containerHost, want string }{
		"Docker":              {docker: fakeDocker(version, socket, rootful), want: "docker"},
		"Docker on loopback":  {docker: fakeDocker(version, "tcp://127.0.0.1:2375", rootful), want: "docker"},
		"no daemon":           {docker: fakeDocker(version, socket, `{"ServerVersion":""}`), want: "docker does not answer and podman is not installed"},
		"remote over ssh":     {docker: fakeDocker(version, "ssh://me@builder.invalid", rootful), want: "docker runs on another machine"},
		"remote over tcp":     {docker: fakeDocker(version, "tcp://docker.invalid:2376", rootful), want: "docker runs on another machine"},
		"rootless, delegated": {docker: fakeDocker(version, socket, fmt.Sprintf(rootless, "systemd")), want: "docker"},
		"rootless, not":       {docker: fakeDocker(version, socket, fmt.Sprintf(rootless, "none")), want: "docker is rootless without"},
		"a shim":              {docker: fakeDocker("podman version 4.3.1", "", "{}"), podman: fmt.Sprintf(rootlessPodman, `"cpu","memory","pids"`), want: "podman"},
		"a shim, no cpu": {
			docker: fakeDocker("podman version 4.3.1", "", "{}"), podman: fmt.Sprintf(rootlessPodman, `"memory","pids"`),
			want: "docker is podman under another name and podman is rootless without",
		},
		"remote podman": {podman: "echo '{}'", containerHost: "ssh://builder.invalid/run/podman.sock", want: "docker is not installed and podman runs on another machine"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for program, script := range map[string]string{"docker": c.docker, "podman": c.podman} {
				if script != "" {
					must.Do(os.WriteFile(filepath.Join(dir, program), []byte("#!/bin/sh\n"+script+"\n"), 0o755))
				}
			}
			t.Setenv("PATH", dir)
			t.Setenv("KIND_EXPERIMENTAL_PROVIDER", "")
			t.Setenv("CONTAINER_HOST", c.containerHost)
			engine, err := FindEngine(t.Context())
			if wantsError := strings.Contains(c.want, " "); wantsError != (err != nil) || !strings.HasPrefix(engine+fmt.Sprint(err), c.want) {
				t.Errorf("got %q, %v", engine, err)
			}
		})
	}
}
