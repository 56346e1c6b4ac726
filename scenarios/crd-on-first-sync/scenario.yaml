formatVersion: 2
claim: The first sync of an Argo CD that has just started cannot apply a resource whose CRD comes in the same sync, though the next one can.
group: crds
kind: crd-timing
tags: [unreported]
links:
  - https://github.com/kubernetes/client-go/blob/v0.31.0/restmapper/discovery.go#L285-L296
justStarted: true
bug:
  engine: argocd
  harm: 3
  shows: {install: fails}
  function: gitops-engine/pkg/utils/kube.(*KubectlCmd).ManageResources
  expected: When a CRD is part of the same sync, it is applied and its resource can then be created.
  docs: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-options/#skip-dry-run-for-new-custom-resources-types
steps:
  - op: install
  - op: upgrade
expect:
  all:
    install:
      - CustomResourceDefinition/widgets.crd-on-first-sync.example.com is created
    upgrade:
      - succeeds
      - Widget/sample exists
  helm:
    install:
      - succeeds
      - Widget/sample is created
  argocd:
    install:
      - fails
      - message contains "no matches for kind"
      - Widget/sample is never created
