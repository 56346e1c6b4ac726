formatVersion: 2
claim: With --create-namespace, Helm 4 strips the labels that another release gave the namespace, and Helm 3 leaves them.
group: identity
links:
  - https://github.com/helm/helm/issues/31767
steps:
  - op: install
    helm: {flags: [--take-ownership]}
  - op: install
    name: second-install
    release: second
    chart: chart-two
    helm: {flags: [--create-namespace]}
  - op: upgrade
    name: looking-upgrade
    release: second
    chart: chart-two
expect:
  all:
    second-install:
      - succeeds
      - ConfigMap/app is created
    looking-upgrade:
      - succeeds
  helm or flux:
    second-install:
      - ConfigMap/label-is-missing is never created
  helm@3 or flux:
    looking-upgrade:
      - ConfigMap/label-is-missing is never created
  helm@4:
    looking-upgrade:
      - ConfigMap/label-is-missing is created
