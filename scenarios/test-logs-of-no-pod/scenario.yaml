formatVersion: 2
claim: helm test --logs fails under Helm 3 when a test hook is no Pod, and Helm 4 passes over that hook.
group: tests
kind: test-hooks
steps:
  - op: install
  - op: test
    helm: {logs: true, flags: [--filter=name=chosen]}
  - op: test
    name: other-test
    helm: {logs: true, flags: ["--filter=!name=chosen"]}
expect:
  all:
    install:
      - succeeds
  helm@3:
    test:
      - fails
      - message contains "unable to get pod logs"
  helm >=4.3.3:
    test:
      - succeeds
    other-test:
      - succeeds
