formatVersion: 2
claim: An upgrade under Flux or Argo CD creates a CRD that is new in crds/, and Argo CD also overwrites a changed one, while Helm does neither.
group: flux
kind: crd-timing
links:
  - https://github.com/fluxcd/helm-controller/issues/1588
  - https://github.com/fluxcd/helm-controller/pull/1589
documents:
  F4: contradicted
  F5: holds
changes:
  - engine: flux
    before: 1.6.4
    after: 1.7.3
    link: https://github.com/fluxcd/helm-controller/issues/1588
    what: The default policy no longer overwrites a CRD that exists. The changelog puts that in 1.6.5.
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
  flux <1.6.5 or argocd:
    upgrade:
      - CustomResourceDefinition/widgets.flux-upgrade-applies-crds.example.com changes spec.versions
  flux >=1.6.5:
    upgrade:
      - CustomResourceDefinition/widgets.flux-upgrade-applies-crds.example.com keeps its content
