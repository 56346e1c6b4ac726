formatVersion: 2
claim: A values schema that refers to a URN, which no tool can load, does not stop the install.
group: parsing
tags:
  - control
links:
  - https://github.com/fluxcd/helm-controller/issues/1319
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - ConfigMap/app is created
