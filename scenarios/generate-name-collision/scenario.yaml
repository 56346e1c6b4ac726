formatVersion: 2
claim: Of two hooks with one generateName, Helm 3 runs both, Helm 4 fails before either, and Argo CD runs only the first and reports success.
group: identity
kind: object-identity
links:
  - https://github.com/argoproj/argo-cd/issues/9184
steps:
  - op: install
expect:
  helm@3:
    install:
      - fails
      - Job/step-* is created 2 times
      - Job/step-* fails
  helm@4:
    install:
      - fails
      - Job/step-* is never created
  argocd:
    install:
      - succeeds
      - Job/step-* succeeds
      - Job/step-* never fails
  flux:
    install:
      - fails
