formatVersion: 2
claim: Before 4.1, helm test --logs fails on a passing test, because hook-succeeded has already deleted the Pod.
group: tests
kind: test-hooks
links:
  - https://github.com/helm/helm/issues/9098
  - https://github.com/helm/helm/issues/8018
kindOnly: Reading the logs of a Pod needs a kubelet.
changes:
  - engine: helm
    before: 4.0.0
    after: 4.1.0
    link: https://github.com/helm/helm/issues/9098
    what: Deletes test hooks only after reading their logs.
steps:
  - op: install
  - op: test
    helm:
      logs: true
expect:
  helm:
    test:
      - Pod/smoke succeeds
      - Pod/smoke is deleted
  helm <4.1.0:
    test:
      - fails
      - message contains "unable to get pod logs"
  helm >=4.1.0:
    test:
      - succeeds
  argocd:
    install:
      - succeeds
      - Pod/smoke is never created
    test:
      - is unsupported
  flux:
    install:
      - succeeds
    test:
      - succeeds
