formatVersion: 2
claim: Helm 4 and Flux wait in vain for a custom resource whose observedGeneration is a string, which Helm 3 and Argo CD take as ready.
group: waiting
links:
  - https://github.com/helm/helm/issues/32615
steps:
  - op: install
    helm: {wait: true}
expect:
  helm@3 or argocd:
    install:
      - succeeds
  helm@4 or flux:
    install:
      - fails
      - Widget/main is created
