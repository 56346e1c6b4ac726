formatVersion: 2
claim: Argo CD 3 does not prune an object that only Argo CD 2 has synced, since it tracks by annotation and not by label.
group: adopt
kind: leftovers
links:
  - https://github.com/argoproj/argo-cd/issues/17361
steps:
  - op: install
    engine: argocd@2
  - op: upgrade
    set: [hasOld=false]
expect:
  all:
    upgrade:
      - succeeds
  helm:
    upgrade:
      - ConfigMap/old is left behind
  argocd@2:
    upgrade:
      - ConfigMap/old is deleted
  argocd@3:
    upgrade:
      - ConfigMap/old is left behind
      - ConfigMap/settings changes data.old
  flux:
    upgrade:
      - ConfigMap/old is left behind
