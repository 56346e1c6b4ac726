formatVersion: 2
claim: Helm 3 fails on a hook that is still there, while Helm 4 and Argo CD update it in place.
group: identity
kind: create-or-apply
links:
  - https://github.com/spiffe/helm-charts/issues/197
documents:
  A10: holds
  A11: contradicted
steps:
  - op: install
  - op: upgrade
    set:
      - version=two
expect:
  all:
    install:
      - succeeds
    upgrade:
      - ConfigMap/settings is preserved
  helm@3:
    upgrade:
      - fails
      - message contains "already exists"
      - ConfigMap/settings keeps its content
  helm@4:
    upgrade:
      - succeeds
      - ConfigMap/settings changes data.version
  argocd:
    upgrade:
      - succeeds
      - ConfigMap/settings changes data.version
