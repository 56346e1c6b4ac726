formatVersion: 2
claim: A cluster-scoped post-delete hook keeps an Argo CD 2.14 Application from ever being deleted.
group: uninstall
kind: delete-hooks
links:
  - https://github.com/argoproj/argo-cd/issues/18355
  - https://github.com/argoproj/argo-cd/issues/17191
changes:
  - engine: argocd
    before: 2.14.21
    after: 3.6.7
    link: https://github.com/argoproj/argo-cd/pull/26724
    what: Gets past a delete hook that already exists. Upstream's history puts it in 3.4.0.
steps:
  - op: install
  - op: uninstall
expect:
  all:
    uninstall:
      - ConfigMap/app is absent
      - ClusterRole/cleanup-RELEASE is created
  helm:
    uninstall:
      - succeeds
      - ClusterRole/cleanup-RELEASE is absent
  argocd <3.3.0:
    uninstall:
      - is stuck
      - message contains "already exists"
      - ClusterRole/cleanup-RELEASE is left behind
  argocd >=3.4.0:
    uninstall:
      - succeeds
      - ClusterRole/cleanup-RELEASE is absent
