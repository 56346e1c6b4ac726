formatVersion: 2
claim: A pre-delete Job runs before the uninstall under Helm and Argo CD 3.6, but Argo CD 2.14 skips it and deletes the app.
group: uninstall
tags: [headline]
kind: delete-hooks
links:
  - https://github.com/argoproj/argo-cd/issues/13975
  - https://github.com/argoproj/argo-cd/issues/8321
  - https://github.com/argoproj/argo-cd/issues/29100
documents:
  A3: holds
  A26: holds
changes:
  - engine: argocd
    before: 2.14.21
    after: 3.6.7
    link: https://github.com/argoproj/argo-cd/issues/13975
    what: Runs pre-delete hooks. Upstream's history puts it in 3.3.0.
steps:
  - op: install
  - op: upgrade
    set:
      - extra=false
  - op: uninstall
expect:
  all:
    install:
      - succeeds
      - Job/drain is never created
    upgrade:
      - succeeds
      - ConfigMap/extra is deleted
      - Job/drain is never created
    uninstall:
      - succeeds
      - ConfigMap/app is absent
  helm:
    uninstall:
      - Job/drain succeeds before ConfigMap/app is deleted
  argocd <3.3.0:
    uninstall:
      - Job/drain is never created
  argocd >=3.3.0:
    uninstall:
      - Job/drain succeeds before ConfigMap/app is deleted
