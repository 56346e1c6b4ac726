formatVersion: 2
claim: Even without --wait, Helm 4 waits for the CRDs in crds/ and stops at one whose kind is taken, while Helm 3 goes on.
group: crds
links:
  - https://github.com/helm/helm/issues/32671
steps:
  - op: install
expect:
  all:
    install:
      - CustomResourceDefinition/gadgets.crd-never-established.example.com is created
  helm@3:
    install:
      - succeeds
      - ConfigMap/app is created
  helm >=4.3.1:
    install:
      - fails
      - ConfigMap/app is never created
      - message contains "is already in use"
