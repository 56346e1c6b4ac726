formatVersion: 2
claim: With FailOnSharedResource, Argo CD refuses a release that has another's object, as Helm does, while Flux takes the object over.
group: identity
kind: object-identity
links:
  - https://github.com/argoproj/argo-cd/pull/23357
steps:
  - op: install
  - op: install
    name: second-owner-install
    release: second
    argocd:
      sync: automated
      retry: 1
      spec: |
        syncPolicy:
          syncOptions: [FailOnSharedResource=true]
expect:
  all:
    install:
      - succeeds
    second-owner-install:
      - ConfigMap/shared is preserved
  helm or argocd:
    second-owner-install:
      - fails
      - ConfigMap/RELEASE-second is never created
  argocd:
    second-owner-install:
      - message contains "Shared resource found"
  flux:
    second-owner-install:
      - succeeds
