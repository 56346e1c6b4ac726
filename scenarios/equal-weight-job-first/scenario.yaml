formatVersion: 2
claim: At equal weight Helm starts a Job before its ServiceAccount if the name sorts first, and times out.
group: order
kind: tie-order
links:
  - https://github.com/helm/helm/issues/12414
  - https://github.com/helm/helm/issues/10768
  - https://github.com/helm/helm/pull/10007
documents:
  H4: contradicted
  H5: contradicted
steps:
  - op: install
expect:
  helm or flux:
    install:
      - fails
      - times out
      - Job/my-job is created
      - Job/my-job is rejected
      - ServiceAccount/my-sa is never created
      - ConfigMap/app is never created
  argocd:
    install:
      - succeeds
      - ServiceAccount/my-sa is created before Job/my-job is created
      - Job/my-job succeeds before ConfigMap/app is created
