formatVersion: 2
claim: A sync that finds a failed hook Job still there can leave Argo CD 3.6's finalizer on it, and the Application can then never be deleted.
group: uninstall
tags:
  - explored
  - unreported
kind: create-or-apply
links:
  - https://github.com/argoproj/argo-cd/blob/v3.6.7/gitops-engine/pkg/sync/sync_context.go
  - https://github.com/argoproj/argo-cd/issues/29464
races:
  argocd >=3.0.0: The second sync puts the finalizer back on the old Job, and takes it off only if its cache already shows that write.
bug:
  engine: argocd
  harm: 2
  shows: {uninstall: is stuck}
  function: gitops-engine/pkg/sync.(*syncContext).removeHookFinalizer
  expected: A cascading delete removes the Application and its resources.
  docs: https://argo-cd.readthedocs.io/en/stable/user-guide/app_deletion/
steps:
  - op: install
  - op: upgrade
  - op: uninstall
expect:
  all:
    install:
      - fails
      - Job/seed fails
    upgrade:
      - fails
      - Job/seed is preserved
  helm or flux:
    uninstall:
      - succeeds
      - Job/seed is left behind
  argocd@2:
    uninstall:
      - succeeds
      - Job/seed is gone
  argocd >=3.0.0:
    uninstall:
      - Job/seed is deleted
