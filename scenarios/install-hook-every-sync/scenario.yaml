formatVersion: 2
claim: Argo CD runs install and upgrade hooks on every sync, so an upgrade Job runs at install and an install-only account is recreated.
group: sync
kind: every-sync
tags: [founding]
links:
  - https://github.com/kubeflow/spark-operator/pull/1155
documents:
  A1: holds
  A8: holds
  A13: holds
  H10: holds
  H13: holds
steps:
  - op: install
  - op: upgrade
  - op: uninstall
expect:
  all:
    install:
      - succeeds
      - ServiceAccount/operator is created before Job/init is created
      - Job/init succeeds before ConfigMap/app is created
      - ServiceAccount/operator exists
      - Job/init exists
    upgrade:
      - succeeds
      - Job/cleanup succeeds before Job/init is deleted
      - Job/init is recreated
      - Job/init succeeds before Job/cleanup is deleted
      - Job/cleanup is absent
    uninstall:
      - succeeds
      - ConfigMap/app is absent
  helm:
    install:
      - Job/cleanup is never created
    upgrade:
      - ServiceAccount/operator is preserved
    uninstall:
      - Job/cleanup succeeds before Job/cleanup is deleted
      - Job/cleanup is deleted before ConfigMap/app is deleted
      - ServiceAccount/operator is left behind
      - Job/init is left behind
  argocd:
    install:
      - ServiceAccount/operator is created before Job/cleanup is created
      - Job/cleanup succeeds before Job/init is created
      - ConfigMap/app is created before Job/cleanup is deleted
    upgrade:
      - ServiceAccount/operator is recreated
      - ServiceAccount/operator is created before Job/cleanup is created
    uninstall:
      - ServiceAccount/operator is absent
      - Job/init is absent
  argocd <3.3.0:
    uninstall:
      - Job/cleanup is never created
  argocd >=3.3.5:
    uninstall:
      - Job/cleanup succeeds before ConfigMap/app is deleted
      - Job/cleanup is absent
