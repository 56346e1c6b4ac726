formatVersion: 2
claim: Helm 4 leaves a key that the chart drops from a release of Flux, since Flux's field manager still owns it.
group: adopt
kind: leftovers
steps:
  - op: install
    engine: flux@1
  - op: upgrade
    set: [hasOld=false]
expect:
  all:
    upgrade:
      - succeeds
  helm@3:
    upgrade:
      - ConfigMap/old is deleted
      - ConfigMap/settings changes data.old
  helm@4:
    upgrade:
      - ConfigMap/old is deleted
      - ConfigMap/settings keeps its content
  argocd:
    upgrade:
      - ConfigMap/old is left behind
  flux:
    upgrade:
      - ConfigMap/settings changes data.old
