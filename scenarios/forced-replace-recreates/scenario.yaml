formatVersion: 2
claim: With Force=true and Replace=true Argo CD recreates an object, and 2.14 does so twice, while Helm, and Flux even with its own force, update it in place.
group: identity
links:
  - https://github.com/fluxcd/helm-controller/issues/1453
  - https://github.com/argoproj/argo-cd/issues/24005
changes:
  - engine: argocd
    before: 2.14.21
    after: 3.6.7
    link: https://github.com/argoproj/gitops-engine/issues/623
    what: The dry run of a sync no longer deletes and creates an object that has Force=true and Replace=true.
steps:
  - op: install
  - op: upgrade
    set: [mode=b]
    flux:
      spec: |
        upgrade:
          force: true
expect:
  all:
    upgrade:
      - succeeds
      - ConfigMap/replaced is preserved
      - ConfigMap/replaced changes data.mode
  helm or flux:
    upgrade:
      - ConfigMap/forced is preserved
      - ConfigMap/forced changes data.mode
  argocd:
    upgrade:
      - ConfigMap/forced is recreated
  argocd <3.0.0:
    upgrade:
      - ConfigMap/forced is created 2 times
  argocd >=3.6.7:
    upgrade:
      - ConfigMap/forced is created 1 times
