formatVersion: 2
claim: With pruning off, Argo CD still replaces hooks but keeps a plain object that the chart dropped.
group: cleanup
kind: leftovers
steps:
  - op: install
    argocd:
      prune: false
  - op: upgrade
    set:
      - extra=false
    argocd:
      prune: false
expect:
  all:
    install:
      - succeeds
      - ConfigMap/extra is created
    upgrade:
      - succeeds
      - ConfigMap/marker is recreated
  helm:
    upgrade:
      - ConfigMap/extra is gone
  argocd:
    upgrade:
      - ConfigMap/extra is left behind
