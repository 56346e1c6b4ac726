formatVersion: 2
claim: A hook that cannot be deleted after its success fails the install under Helm and Flux, and is left behind in silence by Argo CD.
group: failure
kind: failure-cleanup
steps:
  - op: install
    fault: {kind: refuse, at: Job/migrate is deleted}
expect:
  all:
    install:
      - Job/migrate succeeds
      - Job/migrate is left behind
  helm:
    install:
      - fails
      - ConfigMap/settings is never created
  argocd:
    install:
      - succeeds
  flux:
    install:
      - fails
      - ConfigMap/settings is never created
