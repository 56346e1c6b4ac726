formatVersion: 2
claim: Flux's drift correction, like self-heal, restores a deleted plain object but no deleted hook, while a Helm upgrade restores both.
group: flux
kind: skipped-hooks
links:
  - https://github.com/fluxcd/helm-controller/issues/643
documents:
  F14: holds
steps:
  - op: install
  - op: upgrade
    deleteFirst:
      - ConfigMap/settings
      - ConfigMap/app
    argocd:
      sync: self-heal
    flux:
      correctDrift: true
expect:
  all:
    install:
      - succeeds
      - ConfigMap/settings exists
    upgrade:
      - succeeds
      - ConfigMap/app is created
  helm:
    upgrade:
      - ConfigMap/settings is created before ConfigMap/app is created
  flux or argocd:
    upgrade:
      - ConfigMap/settings is never created
      - ConfigMap/settings is absent
