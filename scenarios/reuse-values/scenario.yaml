formatVersion: 2
claim: Helm's --reuse-values hides the defaults of a newer chart, --reset-then-reuse-values takes them and keeps the user's, and --reset-values drops the user's.
group: sync
steps:
  - op: install
    set: [fromUser=true]
  - op: upgrade
    name: reuse-upgrade
    chart: chart-two
    set: [other=1]
    helm: {flags: [--reuse-values]}
  - op: upgrade
    name: reset-then-reuse-upgrade
    helm: {flags: [--reset-then-reuse-values]}
  - op: upgrade
    name: reset-upgrade
    helm: {flags: [--reset-values]}
expect:
  all:
    reuse-upgrade:
      - succeeds
  helm:
    reuse-upgrade:
      - ConfigMap/from-user is preserved
      - ConfigMap/new-default is never created
    reset-then-reuse-upgrade:
      - succeeds
      - ConfigMap/from-user is preserved
      - ConfigMap/new-default is created
    reset-upgrade:
      - succeeds
      - ConfigMap/from-user is deleted
      - ConfigMap/new-default is preserved
  argocd or flux:
    reuse-upgrade:
      - ConfigMap/from-user is deleted
      - ConfigMap/new-default is created
