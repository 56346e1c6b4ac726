formatVersion: 2
claim: A rollback takes back an object that the upgrade dropped and `keep` spared, while Argo CD has pruned it and makes a new one.
group: rollback
links:
  - https://github.com/helm/helm/issues/32244
changes:
  - engine: helm
    before: 4.1.3
    after: 4.2.0
    link: https://github.com/helm/helm/issues/32244
    what: A rollback takes back an object that is in the cluster but not in the current revision.
steps:
  - op: install
  - op: upgrade
    set: [hasData=false]
  - op: rollback
expect:
  all:
    upgrade:
      - succeeds
  helm or flux:
    upgrade:
      - ConfigMap/data is preserved
  helm@3 or helm >=4.0.5 <4.1.0 or helm >=4.2.0:
    rollback:
      - succeeds
      - ConfigMap/data is preserved
  argocd:
    upgrade:
      - ConfigMap/data is deleted
    rollback:
      - succeeds
      - ConfigMap/data is created
  helm >=4.0.4 <4.0.5 or helm >=4.1.0 <4.2.0:
    rollback:
      - fails
