formatVersion: 2
claim: With server-side apply, Argo CD updates a CRD that is too large for the last-applied annotation, even one that kubectl once applied, as Helm and Flux do.
group: crds
tags:
  - control
links:
  - https://github.com/argoproj/argo-cd/issues/26279
  - https://github.com/argoproj/argo-cd/issues/28421
steps:
  - op: install
    engine: helm@3
  - op: upgrade
    name: growing-upgrade
    set: [fields=30]
    argocd:
      serverSideApply: true
  - op: upgrade
    name: second-growing-upgrade
    set: [fields=31]
    argocd:
      serverSideApply: true
expect:
  all:
    growing-upgrade:
      - succeeds
      - CustomResourceDefinition/widgets.large-crd-server-side.example.com is updated
    second-growing-upgrade:
      - succeeds
      - CustomResourceDefinition/widgets.large-crd-server-side.example.com is updated
