formatVersion: 2
claim: An upgrade under Flux or Argo CD creates a CRD that is new in crds/ and overwrites a changed one, while Helm does neither.
group: flux
kind: crd-timing
links:
  - https://github.com/fluxcd/helm-controller/issues/1588
  - https://github.com/fluxcd/helm-controller/pull/1589
documents:
  F4: contradicted
  F5: contradicted
steps:
  - op: install
  - op: upgrade
    chart: chart-two
expect:
  all:
    install:
      - succeeds
      - CustomResourceDefinition/widgets.flux-upgrade-applies-crds.example.com is created
    upgrade:
      - succeeds
      - CustomResourceDefinition/widgets.flux-upgrade-applies-crds.example.com is preserved
  helm:
    upgrade:
      - CustomResourceDefinition/gadgets.flux-upgrade-applies-crds.example.com is never created
      - CustomResourceDefinition/widgets.flux-upgrade-applies-crds.example.com keeps its content
  flux or argocd:
    upgrade:
      - CustomResourceDefinition/gadgets.flux-upgrade-applies-crds.example.com is created
      - CustomResourceDefinition/widgets.flux-upgrade-applies-crds.example.com changes spec.versions
