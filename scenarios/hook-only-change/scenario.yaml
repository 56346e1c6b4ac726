formatVersion: 2
claim: A change to a hook alone starts no automated sync, so Argo CD never runs the new hook.
group: sync
kind: skipped-hooks
links:
  - https://github.com/argoproj/argo-cd/issues/9774
  - https://github.com/argoproj/argo-cd/issues/21573
steps:
  - op: install
  - op: upgrade
    set:
      - version=two
    argocd:
      sync: automated
expect:
  all:
    install:
      - succeeds
    upgrade:
      - succeeds
  helm:
    upgrade:
      - ConfigMap/marker is recreated
  argocd:
    upgrade:
      - ConfigMap/marker is preserved
      - ConfigMap/marker keeps its content
