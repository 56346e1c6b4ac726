formatVersion: 2
claim: Helm stops at a failed pre-delete Job and keeps it, Argo CD 2.14 never runs it, and Argo CD 3.6 deletes it and tries again without end.
group: uninstall
kind: delete-hooks
links:
  - https://github.com/argoproj/argo-cd/blob/v3.6.7/controller/hook.go
documents:
  F11: holds
steps:
  - op: install
  - op: uninstall
expect:
  helm:
    uninstall:
      - fails
      - Job/drain fails
      - Job/drain is left behind
      - ConfigMap/app is preserved
  argocd <3.3.0:
    uninstall:
      - succeeds
      - Job/drain is never created
      - ConfigMap/app is absent
  argocd >=3.3.0:
    uninstall:
      - is stuck
      - Job/drain fails
      - Job/drain is gone before Job/drain is created again
      - ConfigMap/app is preserved
  flux:
    uninstall:
      - is stuck
      - Job/drain fails
      - Job/drain is gone before Job/drain is created again
      - ConfigMap/app is preserved
