formatVersion: 2
claim: Helm spares an object marked keep when it leaves the chart, and Argo CD prunes it.
group: cleanup
kind: leftovers
links:
  - https://github.com/argoproj/argo-cd/issues/17819
steps:
  - op: install
  - op: upgrade
    set:
      - data=false
expect:
  all:
    upgrade:
      - succeeds
  helm:
    upgrade:
      - ConfigMap/data is preserved
  argocd:
    upgrade:
      - ConfigMap/data is deleted
      - ConfigMap/data is absent
