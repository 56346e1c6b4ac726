formatVersion: 2
claim: A full sync that is started by patching the Application inherits the selection of the sync before it under Argo CD 2.14, and skips the other objects.
group: sync
links:
  - https://github.com/argoproj/argo-cd/issues/29332
changes:
  - engine: argocd
    before: 2.14.21
    after: 3.6.7
    link: https://github.com/argoproj/argo-cd/pull/28778
    what: A new operation no longer inherits the list of resources of the last one. Upstream's history puts it in 3.6.0.
steps:
  - op: install
  - op: upgrade
    name: selective-upgrade
    set: [version=two]
    argocd:
      resources: [ConfigMap/first]
  - op: upgrade
    name: full-upgrade
    set: [version=three]
    argocd:
      sync: patch
expect:
  all:
    selective-upgrade:
      - succeeds
      - ConfigMap/first changes data.version
    full-upgrade:
      - succeeds
      - ConfigMap/first changes data.version
  argocd:
    selective-upgrade:
      - ConfigMap/second keeps its content
  argocd <3.0.0:
    full-upgrade:
      - ConfigMap/second keeps its content
  helm or flux or argocd >=3.6.0:
    full-upgrade:
      - ConfigMap/second changes data.version
