formatVersion: 2
claim: Argo CD applies nothing that is marked `Skip`, be it plain or a Helm hook, while Helm creates both.
group: parsing
kind: mixed-annotations
documents:
  A20: holds
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - ConfigMap/app is created
  helm:
    install:
      - ConfigMap/hook is created
      - Secret/plain is created
  argocd:
    install:
      - ConfigMap/hook is never created
      - Secret/plain is never created
