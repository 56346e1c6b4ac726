formatVersion: 2
claim: Under Argo CD a weight of -1 makes an install Job end before an upgrade Job starts, but both still run.
group: sync
kind: every-sync
links:
  - https://github.com/argoproj/argo-cd/issues/7536
documents:
  A13: holds
  A14: holds
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - Job/setup succeeds before ConfigMap/app is created
  helm:
    install:
      - Job/migrate is never created
  argocd:
    install:
      - Job/setup succeeds before Job/migrate is created
      - Job/migrate succeeds
