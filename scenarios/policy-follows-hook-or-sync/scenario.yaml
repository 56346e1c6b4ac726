formatVersion: 2
claim: After a failure, Helm picks the delete policy by each hook's result and Argo CD by the sync's, so they delete opposite hooks.
group: cleanup
kind: failure-cleanup
links:
  - https://github.com/argoproj/argo-cd/issues/27506
documents:
  A21: contradicted
steps:
  - op: install
expect:
  all:
    install:
      - fails
      - Job/check fails
  helm:
    install:
      - ConfigMap/on-failure is left behind
  helm >=3.19.0:
    install:
      - ConfigMap/on-success is gone
  argocd:
    install:
      - ConfigMap/on-success is left behind
      - ConfigMap/on-failure is gone
