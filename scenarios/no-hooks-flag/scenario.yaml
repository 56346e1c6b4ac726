formatVersion: 2
claim: Helm's --no-hooks installs the plain objects alone, while an ordinary Argo CD sync of the chart runs its hooks.
group: sync
kind: skipped-hooks
documents:
  F3: holds
steps:
  - op: install
    helm:
      noHooks: true
expect:
  all:
    install:
      - succeeds
      - ConfigMap/app is created
  helm:
    install:
      - ConfigMap/pre is never created
      - ConfigMap/post is never created
  argocd:
    install:
      - ConfigMap/pre is created
      - ConfigMap/post is created
  flux:
    install:
      - succeeds
      - ConfigMap/app is created
      - ConfigMap/pre is never created
      - ConfigMap/post is never created
