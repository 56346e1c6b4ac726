formatVersion: 2
claim: Helm still runs test-success but drops test-failure, and Argo CD creates neither.
group: tests
kind: test-hooks
links:
  - https://github.com/argoproj/argo-cd/issues/2038
  - https://github.com/helm/helm/blob/v3.22.1/pkg/releaseutil/manifest_sorter.go
documents:
  F8: holds
  A5: holds
steps:
  - op: install
  - op: test
expect:
  all:
    install:
      - succeeds
      - ConfigMap/good is never created
      - ConfigMap/bad is never created
  helm:
    test:
      - succeeds
      - ConfigMap/good is created
      - ConfigMap/bad is never created
  argocd:
    test:
      - is unsupported
  flux:
    install:
      - succeeds
      - ConfigMap/good is never created
    test:
      - succeeds
      - ConfigMap/good is created
      - ConfigMap/bad is never created
