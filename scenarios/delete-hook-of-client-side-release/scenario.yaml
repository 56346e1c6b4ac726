formatVersion: 2
claim: Helm 4 applies delete hooks on the server even for a client-side release, so a Job that ran at the install can block the uninstall.
group: uninstall
links:
  - https://github.com/helm/helm/issues/32225
steps:
  - op: install
    helm: {flags: [--server-side=false]}
  - op: uninstall
expect:
  helm or argocd:
    install:
      - succeeds
      - Job/drain succeeds
  helm@3:
    uninstall:
      - succeeds
      - Job/drain succeeds before ConfigMap/app is deleted
  helm@4:
    uninstall:
      - fails
      - Job/drain is rejected
      - ConfigMap/app is left behind
      - message contains "duplicate entries"
  flux:
    install:
      - fails
