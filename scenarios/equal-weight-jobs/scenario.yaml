formatVersion: 2
claim: Helm runs Jobs of equal weight one at a time, and Argo CD runs them together.
group: order
kind: wave-concurrency
links:
  - https://github.com/helm/helm/issues/7241
  - https://github.com/helm/helm/issues/7763
documents:
  H6: holds
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - Job/a-migrate succeeds before ConfigMap/app is created
      - Job/b-seed succeeds before ConfigMap/app is created
  helm:
    install:
      - Job/a-migrate succeeds before Job/b-seed is created
  argocd:
    install:
      - Job/b-seed is created before Job/a-migrate succeeds
      - Job/a-migrate is created before Job/b-seed succeeds
