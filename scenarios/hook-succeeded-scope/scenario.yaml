formatVersion: 2
claim: A post-install Job that uses a self-deleting pre-install hook's account works under Argo CD, but times out under Helm.
group: cleanup
kind: cleanup-scope
tags: [founding, headline]
links:
  - https://github.com/argoproj/argo-cd/issues/26702
documents:
  A7: holds
  A21: holds
steps:
  - op: install
expect:
  all:
    install:
      - ServiceAccount/pre-sa is created before ServiceAccount/normal-sa is created
      - ServiceAccount/normal-sa is created before Job/post-job is created
      - ServiceAccount/pre-sa is created 1 times
      - Job/post-job is created 1 times
      - ServiceAccount/pre-sa is absent
      - Job/post-job is absent
      - ServiceAccount/normal-sa exists
  helm:
    install:
      - fails
      - times out
      - ServiceAccount/pre-sa is deleted before ServiceAccount/normal-sa is created
      - ServiceAccount/pre-sa is deleted before Job/post-job is created
      - Job/post-job is rejected
      - Job/post-job never succeeds
      - Job/post-job is deleted
  argocd:
    install:
      - succeeds
      - ServiceAccount/pre-sa exists while Job/post-job runs
      - Job/post-job succeeds before ServiceAccount/pre-sa is deleted
      - Job/post-job succeeds before Job/post-job is deleted
