formatVersion: 2
claim: A tool that hears late of a hook goes on once it has caught up, and does not run the hook again.
group: failure
links:
  - https://github.com/argoproj/argo-cd/issues/9018
steps:
  - op: install
    fault: {kind: lag, at: Job/migrate is created, until: Job/migrate succeeds}
expect:
  helm:
    install:
      - succeeds
      - Job/migrate is created 1 times
      - Job/migrate succeeds before ConfigMap/settings is created
  argocd:
    install:
      - succeeds
      - Job/migrate is created 1 times
      - Job/migrate succeeds before ConfigMap/settings is created
  flux:
    install:
      - is unsupported
