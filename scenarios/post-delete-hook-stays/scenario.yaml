formatVersion: 2
claim: A post-delete hook with no delete policy outlives the release under every engine.
group: uninstall
tags:
  - control
kind: leftovers
links:
  - https://github.com/argoproj/argo-cd/blob/v3.6.7/controller/hook.go
documents:
  A28: contradicted
steps:
  - op: install
  - op: uninstall
expect:
  all:
    uninstall:
      - succeeds
      - ConfigMap/app is gone before ConfigMap/cleanup is created
      - ConfigMap/cleanup is left behind
