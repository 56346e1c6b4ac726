formatVersion: 2
claim: A policy that refuses updates to a Job stops Argo CD 3 from removing its own finalizer, and fails the sync.
group: waiting
kind: vanishing-job
links:
  - https://github.com/argoproj/argo-cd/issues/24187
  - https://github.com/argoproj/argo-cd/issues/23226
setup: setup.yaml
steps:
  - op: install
expect:
  all:
    install:
      - Job/migrate succeeds
  helm:
    install:
      - succeeds
  argocd <3.0.0:
    install:
      - succeeds
  argocd >=3.0.0:
    install:
      - fails
      - Job/migrate is rejected
      - Job/migrate is left behind
