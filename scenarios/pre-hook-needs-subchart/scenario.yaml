formatVersion: 2
claim: A pre-install Job runs before a subchart's plain objects exist, so it fails under every engine if it needs them.
group: order
tags: [control]
links:
  - https://github.com/helm/helm/issues/10292
  - https://github.com/helm/helm/issues/7447
documents:
  H2: holds
steps:
  - op: install
expect:
  all:
    install:
      - fails
      - Job/setup fails
      - Role/reader is never created
      - RoleBinding/reader is never created
      - ConfigMap/app is never created
