formatVersion: 2
claim: Helm exempts a CRD hook from hook-succeeded, and Argo CD deletes it.
group: crds
tags:
  - unreported
kind: crd-timing
links:
  - https://github.com/helm/helm/blob/v3.22.1/pkg/action/hooks.go
bug:
  engine: argocd
  expected: The Helm page leaves out that Argo CD deletes a CRD hook, and with it every resource of that kind, where Helm never does.
  docs: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/#helm-hooks
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - CustomResourceDefinition/widgets.RELEASE.example.com is created
  helm:
    install:
      - CustomResourceDefinition/widgets.RELEASE.example.com is never deleted
  argocd:
    install:
      - CustomResourceDefinition/widgets.RELEASE.example.com is deleted
