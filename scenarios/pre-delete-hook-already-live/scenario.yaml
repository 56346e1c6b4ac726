formatVersion: 2
claim: Helm runs a Job left by the install again as a pre-delete hook, while Argo CD 3.6 takes it as finished and 2.14 ignores the event.
group: uninstall
tags:
  - unreported
kind: delete-hooks
links:
  - https://github.com/argoproj/argo-cd/blob/v3.6.7/controller/hook.go
bug:
  engine: argocd
  harm: 1
  shows: {uninstall: Job/backup is never created}
  function: controller.(*ApplicationController).executeHooks
  expected: A PreDelete hook is created and run before any resource is deleted, and BeforeHookCreation first removes the object left by an earlier run.
  docs: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/
steps:
  - op: install
  - op: uninstall
expect:
  all:
    install:
      - succeeds
      - Job/backup succeeds
    uninstall:
      - succeeds
      - ConfigMap/app is absent
  helm:
    uninstall:
      - Job/backup is recreated
      - Job/backup succeeds before ConfigMap/app is deleted
  argocd:
    uninstall:
      - Job/backup is never created
