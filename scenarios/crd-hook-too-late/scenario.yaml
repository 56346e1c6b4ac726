formatVersion: 2
claim: Helm rejects a plain custom resource before the hook that brings its CRD can run, and Argo CD installs both.
group: crds
kind: crd-timing
links:
  - https://github.com/helm/helm/issues/10030
  - https://github.com/helm/helm/issues/8339
steps:
  - op: install
expect:
  helm or flux:
    install:
      - fails
      - message contains "no matches for kind"
      - CustomResourceDefinition/widgets.RELEASE.example.com is never created
  argocd:
    install:
      - succeeds
      - CustomResourceDefinition/widgets.RELEASE.example.com is created before Widget/sample is created
