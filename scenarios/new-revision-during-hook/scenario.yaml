formatVersion: 2
claim: No tool breaks off a running step for a new revision, and only Flux then deploys it by itself.
group: failure
links:
  - https://github.com/fluxcd/flux2/issues/4923
steps:
  - op: install
  - op: upgrade
    set: [mode=b]
    fault: {kind: revise, at: Job/migrate is created, set: [mode=c]}
expect:
  all:
    upgrade:
      - succeeds
      - Job/migrate succeeds before ConfigMap/settings is updated
  helm:
    upgrade:
      - Job/migrate is created 1 times
  argocd:
    upgrade:
      - Job/migrate is created 1 times
  flux:
    upgrade:
      - Job/migrate is created 2 times
