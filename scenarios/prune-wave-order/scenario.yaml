formatVersion: 2
claim: Argo CD prunes from the highest wave down, while Helm removes dropped objects in install order.
group: order
kind: mixed-annotations
documents:
  A24: holds
steps:
  - op: install
  - op: upgrade
    set: [extras=false]
expect:
  all:
    install:
      - succeeds
      - ServiceAccount/low is created before Secret/high is created
    upgrade:
      - succeeds
      - ServiceAccount/low is absent
      - Secret/high is absent
  helm:
    upgrade:
      - ServiceAccount/low is deleted before Secret/high is deleted
  argocd:
    upgrade:
      - Secret/high is gone before ServiceAccount/low is deleted
