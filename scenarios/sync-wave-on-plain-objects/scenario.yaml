formatVersion: 2
claim: Argo CD orders plain objects by their sync waves, which Helm ignores.
group: order
kind: mixed-annotations
documents:
  A17: holds
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
  helm:
    install:
      - ServiceAccount/late is created before Secret/default-wave is created
      - Secret/default-wave is created before ConfigMap/early is created
  argocd:
    install:
      - ConfigMap/early is created before Secret/default-wave is created
      - Secret/default-wave is created before ServiceAccount/late is created
