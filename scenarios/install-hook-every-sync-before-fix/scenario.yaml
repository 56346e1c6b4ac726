formatVersion: 2
claim: Argo CD runs a pre-upgrade Job on the first install too, and hangs because the Job's account does not exist yet.
group: sync
kind: every-sync
tags: [founding, headline]
links:
  - https://github.com/kubeflow/spark-operator/pull/1155
  - https://github.com/longhorn/longhorn/issues/6415
  - https://github.com/argoproj/argo-cd/issues/7536
documents:
  A13: holds
steps:
  - op: install
expect:
  helm or flux:
    install:
      - succeeds
      - Job/cleanup is never created
      - Job/init succeeds before ServiceAccount/operator is created
      - Job/init exists
      - ConfigMap/app is created
  argocd:
    install:
      - is stuck
      - Job/cleanup is created
      - Job/cleanup is rejected
      - ServiceAccount/operator is never created
      - Job/init is never created
      - ConfigMap/app is never created
