formatVersion: 2
claim: Argo CD prunes before it creates, except for an object with PruneLast=true, while Helm and Flux always create first.
group: order
kind: mixed-annotations
steps:
  - op: install
  - op: upgrade
    set: [hasOld=false]
expect:
  all:
    upgrade:
      - succeeds
      - ServiceAccount/new is created before Secret/old-last is deleted
  helm or flux:
    upgrade:
      - ServiceAccount/new is created before ConfigMap/old is deleted
  argocd:
    upgrade:
      - ConfigMap/old is deleted before ServiceAccount/new is created
