formatVersion: 2
claim: Helm orders hooks of equal weight by name, so a RoleBinding can precede its Role and fail a namespace admin's install.
group: order
kind: tie-order
tags: [founding, headline]
links:
  - https://github.com/helm/community/issues/386
installer: namespace-admin
steps:
  - op: install
expect:
  helm or flux:
    install:
      - fails
      - does not time out
      - message contains "my-cm-role"
      - message contains "not found"
      - RoleBinding/my-cm-rb is rejected
      - RoleBinding/my-cm-rb is never created
      - Role/my-cm-role is never created
      - ServiceAccount/my-cm-sa is never created
      - Job/job is never created
      - ConfigMap/app is never created
  argocd:
    install:
      - succeeds
      - ServiceAccount/my-cm-sa is created before Role/my-cm-role is created
      - Role/my-cm-role is created before RoleBinding/my-cm-rb is created
      - RoleBinding/my-cm-rb is created before Job/job is created
      - Job/job succeeds before ConfigMap/app is created
      - ServiceAccount/my-cm-sa exists
      - Role/my-cm-role exists
      - RoleBinding/my-cm-rb exists
      - Job/job exists
