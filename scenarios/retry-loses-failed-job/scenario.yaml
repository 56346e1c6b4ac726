formatVersion: 2
claim: On a retry, Argo CD 2.14 deletes the failed hook Job and never runs it again, so its logs are lost.
group: cleanup
kind: failure-cleanup
links:
  - https://github.com/argoproj/argo-cd/issues/11872
  - https://github.com/argoproj/argo-cd/issues/14046
steps:
  - op: install
    argocd:
      retry: 1
expect:
  all:
    install:
      - fails
      - Job/migrate fails
  helm:
    install:
      - Job/migrate is never deleted
      - Job/migrate is left behind
  argocd <3.0.0:
    install:
      - Job/migrate is gone
      - Job/migrate is absent
  argocd >=3.6.7:
    install:
      - Job/migrate is created 2 times
      - Job/migrate is left behind
