formatVersion: 2
claim: A sync started by patching the Application makes Argo CD 2.14 delete a hook, apply nothing and report success.
group: sync
kind: skipped-hooks
links:
  - https://github.com/argoproj/argo-cd/issues/18942
  - https://github.com/argoproj/argo-cd/issues/20119
steps:
  - op: install
  - op: upgrade
    set:
      - version=two
    argocd:
      sync: patch
expect:
  all:
    install:
      - succeeds
    upgrade:
      - succeeds
      - ConfigMap/marker is deleted
  helm:
    upgrade:
      - ConfigMap/marker is recreated
      - ConfigMap/app changes data.version
  argocd <3.0.0:
    upgrade:
      - ConfigMap/marker is absent
      - ConfigMap/app keeps its content
  argocd >=3.6.7:
    upgrade:
      - ConfigMap/marker is recreated
      - ConfigMap/app changes data.version
