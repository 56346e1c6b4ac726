formatVersion: 2
claim: A CRD with the crd-install event of Helm 2 is dropped while the chart is rendered, under Argo CD too.
group: crds
tags:
  - control
kind: crd-timing
links:
  - https://github.com/argoproj/argo-helm/issues/169
  - https://github.com/helm/helm/blob/v3.22.1/pkg/releaseutil/manifest_sorter.go
documents:
  A4: contradicted
  H1: holds
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - CustomResourceDefinition/widgets.crd-install-dropped.example.com is never created
