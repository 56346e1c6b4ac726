formatVersion: 2
claim: Of a plain object that a chart declares twice, Helm 4 silently keeps one, where Helm 3 and Flux fail.
group: identity
tags:
  - explored
  - unreported
kind: object-identity
links:
  - https://github.com/helm/helm/blob/v4.3.3/pkg/kube/client.go
bug:
  engine: helm
  expected: The overview of Helm 4 leaves out that with server-side apply an object declared twice no longer fails the install, and one copy wins.
  docs: https://helm.sh/docs/overview/
steps:
  - op: install
expect:
  helm@3:
    install:
      - fails
      - ConfigMap/settings is rejected
  helm@4 or argocd:
    install:
      - succeeds
      - ConfigMap/settings is created
  flux:
    install:
      - fails
      - message contains "already registered id"
