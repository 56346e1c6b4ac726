formatVersion: 2
claim: Helm 4 and Flux remove the object and the key that a chart drops from a release of Helm 3, and Argo CD removes neither.
group: adopt
kind: leftovers
steps:
  - op: install
    engine: helm@3
  - op: upgrade
    set: [hasOld=false]
expect:
  helm:
    upgrade:
      - ConfigMap/old is deleted
      - ConfigMap/settings changes data.old
  argocd:
    upgrade:
      - ConfigMap/old is left behind
      - ConfigMap/settings keeps its content
  flux:
    upgrade:
      - ConfigMap/old is deleted
      - ConfigMap/settings changes data.old
