formatVersion: 2
claim: At equal weight Helm creates hooks by name, and Argo CD by kind.
group: order
kind: tie-order
tags: [founding]
links:
  - https://github.com/helm/community/issues/386
documents:
  A17: holds
  H4: contradicted
  H5: contradicted
steps:
  - op: install
  - op: upgrade
expect:
  all:
    install:
      - succeeds
      - Job/job succeeds before ConfigMap/app is created
      - ServiceAccount/my-cm-sa exists
      - Role/my-cm-role exists
      - RoleBinding/my-cm-rb exists
      - Job/job exists
    upgrade:
      - succeeds
      - ServiceAccount/my-cm-sa is recreated
      - Role/my-cm-role is recreated
      - RoleBinding/my-cm-rb is recreated
      - Job/job is recreated
  helm:
    install:
      - RoleBinding/my-cm-rb is created before Role/my-cm-role is created
      - Role/my-cm-role is created before ServiceAccount/my-cm-sa is created
      - ServiceAccount/my-cm-sa is created before Job/job is created
  argocd:
    install:
      - ServiceAccount/my-cm-sa is created before Role/my-cm-role is created
      - Role/my-cm-role is created before RoleBinding/my-cm-rb is created
      - RoleBinding/my-cm-rb is created before Job/job is created
