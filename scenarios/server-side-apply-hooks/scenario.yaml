formatVersion: 2
claim: Argo CD's server-side apply changes neither when a hook Job runs nor how it is replaced.
group: sync
tags:
  - control
documents:
  H7: holds
steps:
  - op: install
    argocd:
      serverSideApply: true
  - op: upgrade
    argocd:
      serverSideApply: true
expect:
  all:
    install:
      - succeeds
      - Job/migrate succeeds before ConfigMap/app is created
    upgrade:
      - succeeds
      - Job/migrate is recreated
      - Job/migrate succeeds
