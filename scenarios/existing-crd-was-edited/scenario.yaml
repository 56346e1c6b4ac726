formatVersion: 2
claim: Helm 3 skips a CRD in crds/ that is already there, while Helm 4 applies it and fails over an edit by hand unless it has --skip-crds.
group: crds
links:
  - https://github.com/envoyproxy/gateway/issues/7582
steps:
  - op: install
    fault: {kind: edit, at: ConfigMap/done is created, object: CustomResourceDefinition/widgets.existing-crd-was-edited.example.com, patch: '{"metadata": {"annotations": {"example.com/channel": "by-hand"}}}'}
  - op: uninstall
  - op: install
    name: second-install
  - op: upgrade
    name: skip-crds-upgrade
    helm: {flags: [--install, --skip-crds]}
expect:
  all:
    install:
      - succeeds
  helm:
    uninstall:
      - CustomResourceDefinition/widgets.existing-crd-was-edited.example.com is preserved
    skip-crds-upgrade:
      - succeeds
      - ConfigMap/app exists
      - CustomResourceDefinition/widgets.existing-crd-was-edited.example.com is never rejected
  helm@3:
    second-install:
      - succeeds
  helm@4:
    second-install:
      - fails
      - CustomResourceDefinition/widgets.existing-crd-was-edited.example.com is rejected
      - ConfigMap/app is never created
      - message contains "kubectl-patch"
  argocd or flux:
    second-install:
      - succeeds
