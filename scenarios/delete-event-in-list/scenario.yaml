formatVersion: 2
claim: Argo CD 2.14 overlooks post-delete in a comma list of events, where Helm and Argo CD 3.6 run it.
group: uninstall
kind: delete-hooks
links:
  - https://github.com/argoproj/argo-cd/issues/26404
  - https://github.com/argoproj/argo-cd/pull/26996
documents:
  A25: holds
changes:
  - engine: argocd
    before: 2.14.21
    after: 3.6.7
    link: https://github.com/argoproj/argo-cd/pull/26420
    what: Finds a delete event in a comma list. Upstream's history puts it in 3.3.3.
steps:
  - op: install
  - op: uninstall
expect:
  all:
    install:
      - succeeds
    uninstall:
      - succeeds
  helm:
    install:
      - ConfigMap/notify is created
    uninstall:
      - ConfigMap/notify is created
  argocd <3.3.3:
    install:
      - ConfigMap/notify is created
    uninstall:
      - ConfigMap/notify is never created
  argocd >=3.3.5:
    install:
      - ConfigMap/notify is created
    uninstall:
      - ConfigMap/notify is created
