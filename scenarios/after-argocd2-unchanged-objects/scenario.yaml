formatVersion: 2
claim: With ApplyOutOfSyncOnly, Argo CD 3 never starts to track an unchanged object that Argo CD 2 made, and so does not prune it later.
group: adopt
kind: leftovers
links:
  - https://github.com/argoproj/argo-cd/pull/23918
changes:
  - engine: argocd
    before: 2.14.21
    after: 3.6.7
    link: https://github.com/argoproj/argo-cd/pull/23918
    what: Tracks by annotation, which a sync with ApplyOutOfSyncOnly does not add to an unchanged object. Upstream's upgrade notes put it in 3.0.0.
steps:
  - op: install
    engine: argocd@2
    argocd:
      spec: |
        syncPolicy:
          syncOptions: [ApplyOutOfSyncOnly=true]
  - op: upgrade
  - op: upgrade
    name: dropping-upgrade
    set: [hasOld=false]
expect:
  all:
    upgrade:
      - succeeds
    dropping-upgrade:
      - succeeds
  helm or flux or argocd@2:
    dropping-upgrade:
      - ConfigMap/old is deleted
  argocd@3:
    dropping-upgrade:
      - ConfigMap/old is left behind
