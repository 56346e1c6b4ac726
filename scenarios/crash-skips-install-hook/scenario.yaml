formatVersion: 2
claim: Flux, killed in an install, goes on with an upgrade, and turns ready although no install hook has run.
group: failure
tags: [unreported]
kind: skipped-hooks
races:
  argocd@2: A controller that has just started may read the Application before its project, and then fails the sync that was under way.
bug:
  engine: flux
  harm: 1
  shows: {install: Job/migrate is never created}
  function: internal/reconcile.(*AtomicRelease).actionForState
  expected: Install hooks run unless disableHooks is set, and a failed install either stays failed or is uninstalled and tried again.
  docs: https://fluxcd.io/flux/components/helm/helmreleases/#install-remediation
steps:
  - op: install
    fault: {kind: crash, when: before, at: Job/migrate is created}
expect:
  helm:
    install:
      - fails
      - Job/migrate is never created
  argocd:
    install:
      - Job/migrate is never deleted
  flux:
    install:
      - succeeds
      - ConfigMap/settings is created
      - Job/migrate is never created
      - Job/seed is never created
