formatVersion: 2
claim: helm test runs only the tests that its filter lets through, and a later test with no filter has them all again.
group: tests
kind: test-hooks
steps:
  - op: install
  - op: test
    name: chosen-test
    helm: {flags: [--filter=name=chosen]}
  - op: test
    name: other-test
    helm: {flags: ["--filter=!name=chosen"]}
  - op: test
expect:
  helm:
    chosen-test:
      - succeeds
      - ConfigMap/chosen is created
      - Job/other is never created
    other-test:
      - fails
      - Job/other fails
      - ConfigMap/chosen is preserved
    test:
      - fails
      - ConfigMap/chosen is recreated
      - Job/other is recreated
  argocd:
    test:
      - is unsupported
  flux:
    chosen-test:
      - fails
      - Job/other fails
