formatVersion: 2
claim: Helm 3 reports success when it cannot delete a dropped object, and never tries again.
group: failure
kind: leftovers
links:
  - https://github.com/helm/helm/issues/11375
steps:
  - op: install
  - op: upgrade
    set: [hasOld=false]
    fault: {kind: refuse, at: ConfigMap/old is deleted}
  - op: upgrade
    name: next-upgrade
expect:
  helm@3:
    upgrade:
      - succeeds
      - ConfigMap/old is left behind
    next-upgrade:
      - succeeds
      - ConfigMap/old is left behind
  helm@4:
    upgrade:
      - fails
    next-upgrade:
      - succeeds
      - ConfigMap/old is deleted
  argocd:
    upgrade:
      - fails
    next-upgrade:
      - succeeds
      - ConfigMap/old is deleted
  flux:
    upgrade:
      - fails
    next-upgrade:
      - succeeds
      - ConfigMap/old is deleted
