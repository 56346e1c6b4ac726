formatVersion: 2
claim: A failed post-delete Job fails the uninstall under Helm, goes unnoticed by Argo CD 2.14, and is retried without end by Argo CD 3.6.
group: uninstall
tags:
  - unreported
kind: delete-hooks
links:
  - https://github.com/argoproj/argo-cd/blob/v3.6.7/controller/hook.go
documents:
  F12: holds
bug:
  engine: argocd
  expected: The page leaves out that a failed hook is deleted and run again without end, and says that deleting it by hand completes the deletion, when the code only creates it again.
  docs: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/#postdelete-hooks
steps:
  - op: install
  - op: uninstall
expect:
  all:
    uninstall:
      - ConfigMap/app is absent
      - Job/cleanup fails
  helm:
    uninstall:
      - fails
      - Job/cleanup is left behind
  argocd@2:
    uninstall:
      - succeeds
      - Job/cleanup is left behind
  argocd >=3.3.0:
    uninstall:
      - is stuck
      - Job/cleanup is gone before Job/cleanup is created again
  flux:
    uninstall:
      - fails
      - ConfigMap/app is absent
      - Job/cleanup fails
      - Job/cleanup is never deleted
      - Job/cleanup is left behind
