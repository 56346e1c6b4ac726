formatVersion: 2
claim: With a late watch, Argo CD 2 waits for ever for a failed hook that its TTL has removed.
group: failure
kind: vanishing-job
links:
  - https://github.com/argoproj/argo-cd/issues/4979
races:
  argocd@2: The controller may or may not read the Job's failure between the late events.
steps:
  - op: install
    fault: {kind: lag, at: Job/migrate is created, until: Job/migrate is deleted}
expect:
  helm:
    install:
      - fails
      - ConfigMap/settings is never created
  argocd@2:
    install:
      - ConfigMap/settings is never created
  argocd@3:
    install:
      - fails
      - ConfigMap/settings is never created
  flux:
    install:
      - is unsupported
