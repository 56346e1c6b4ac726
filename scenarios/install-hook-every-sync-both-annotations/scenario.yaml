formatVersion: 2
claim: Argo CD's annotations beside Helm's do not keep the upgrade Job out of the install, and Helm's `before-hook-creation` still recreates the account.
group: sync
kind: every-sync
tags: [founding]
links:
  - https://github.com/kubeflow/spark-operator/pull/1155
  - https://github.com/argoproj/argo-cd/issues/15613
documents:
  A12: contradicted
steps:
  - op: install
  - op: upgrade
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
  helm:
    install:
      - Job/cleanup is never created
    upgrade:
      - ServiceAccount/operator is preserved
  argocd:
    install:
      - ServiceAccount/operator is created before Job/cleanup is created
      - Job/cleanup succeeds before Job/init is created
      - ConfigMap/app is created before Job/cleanup is deleted
    upgrade:
      - ServiceAccount/operator is recreated
      - ServiceAccount/operator is created before Job/cleanup is created
