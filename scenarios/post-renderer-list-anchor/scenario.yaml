formatVersion: 2
claim: With a post-renderer, Helm 4 and Flux refuse a List whose items share a YAML anchor, which Helm 3 installs.
group: parsing
links:
  - https://github.com/helm/helm/issues/32203
steps:
  - op: install
    helm:
      flags: [--post-renderer=cat]
expect:
  helm@3 or argocd:
    install:
      - succeeds
      - ConfigMap/second is created
  helm@4 or flux:
    install:
      - fails
