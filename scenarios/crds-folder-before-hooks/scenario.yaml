formatVersion: 2
claim: A CRD in crds/ is there before a pre-install hook of its kind, since Argo CD too moves a CRD ahead of its first resource.
group: crds
tags:
  - control
links:
  - https://github.com/argoproj/argo-cd/blob/v3.6.7/gitops-engine/pkg/sync/sync_tasks.go
documents:
  H3: holds
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - CustomResourceDefinition/widgets.crds-folder-before-hooks.example.com is created before Widget/sample is created
