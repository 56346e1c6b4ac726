formatVersion: 2
claim: Of two hooks with one generateName, Helm 3 runs both, Helm 4 fails before either, and Argo CD runs only the first and reports success.
group: identity
tags: [unreported]
kind: object-identity
links:
  - https://github.com/argoproj/argo-cd/issues/9184
bug:
  engine: helm
  harm: 3
  shows: {install: Job/step-* is never created}
  function: pkg/kube.(*Client).makeCreateApplyFunc
  expected: Charts that work under Helm 3 keep working unchanged under Helm 4.
  docs: https://helm.sh/docs/overview/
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
