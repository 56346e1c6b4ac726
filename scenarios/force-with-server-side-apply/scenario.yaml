formatVersion: 2
claim: Force=true on an object does not get in the way of server-side apply, except in some releases of Argo CD 3.
group: sync
links:
  - https://github.com/argoproj/argo-cd/issues/29624
steps:
  - op: install
    argocd: {serverSideApply: true}
expect:
  helm or flux or argocd@2 or argocd >=3.6.7:
    install:
      - succeeds
  argocd >=3.1.4 <=3.4.3:
    install:
      - fails
      - message contains "--force cannot be used with --server-side"
