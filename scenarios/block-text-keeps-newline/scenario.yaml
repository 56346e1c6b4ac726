formatVersion: 2
claim: A block of text keeps its last newline wherever in a template it ends, with a post-renderer too, except under Flux 1.6.2.
group: parsing
links:
  - https://github.com/fluxcd/helm-controller/issues/1448
  - https://github.com/fluxcd/helm-controller/issues/1542
changes:
  - engine: flux
    before: 1.6.2
    after: 1.6.4
    link: https://github.com/fluxcd/helm-controller/issues/1542
    what: A block of text that ends at a document separator keeps its last newline. The changelog puts that in 1.6.3.
steps:
  - op: install
  - op: upgrade
    set: [asBlock=true]
    helm:
      flags: [--post-renderer=cat]
expect:
  all:
    upgrade:
      - succeeds
      - ConfigMap/end-of-file keeps its content
  helm or argocd:
    upgrade:
      - ConfigMap/before-separator keeps its content
  flux >=1.6.2 <1.6.3:
    upgrade:
      - ConfigMap/before-separator changes data.text
  flux >=1.6.3:
    upgrade:
      - ConfigMap/before-separator keeps its content
