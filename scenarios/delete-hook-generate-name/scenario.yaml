formatVersion: 2
claim: Argo CD creates a post-delete hook that has a generateName without limit, and never finishes the deletion.
group: uninstall
tags:
  - unreported
kind: delete-hooks
links:
  - https://github.com/argoproj/argo-cd/blob/v3.6.7/controller/hook.go
bug:
  engine: argocd
  harm: 2
  shows: {uninstall: is stuck}
  function: controller.(*ApplicationController).executeHooks
  expected: A PostDelete hook is created, awaited and cleaned up, and the Application then goes; the same page shows a sync hook with generateName.
  docs: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/#postdelete-hooks
steps:
  - op: install
  - op: uninstall
expect:
  helm@3:
    uninstall:
      - succeeds
      - ConfigMap/notice-* is created
  helm@4:
    uninstall:
      - fails
      - ConfigMap/notice-* is never created
  argocd:
    uninstall:
      - is stuck
      - ConfigMap/notice-* is blocked
  flux:
    install:
      - fails
