formatVersion: 2
claim: A weight for each step of a dependency gives one order under every engine, even for a namespace's admin.
group: order
kind: tie-order
tags: [safe-pattern]
installer: namespace-admin
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - ServiceAccount/setup-sa is created before Role/setup-role is created
      - Role/setup-role is created before RoleBinding/setup-rb is created
      - RoleBinding/setup-rb is created before Job/setup is created
      - Job/setup succeeds before ConfigMap/app is created
