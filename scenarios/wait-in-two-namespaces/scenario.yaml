formatVersion: 2
claim: An installer with rights in two namespaces and none over the cluster can use --wait on objects in both, while an Argo CD that manages only the first refuses.
group: waiting
links:
  - https://github.com/helm/helm/pull/31610
installer: namespace-admin
setup: setup.yaml
changes:
  - engine: helm
    before: 4.0.4
    after: 4.0.5
    link: https://github.com/helm/helm/pull/31610
    what: Waiting needs no right to list objects across the cluster.
steps:
  - op: install
    helm: {wait: true}
  - op: uninstall
    helm: {wait: true}
expect:
  helm@3 or helm >=4.0.5:
    install:
      - succeeds
      - does not time out
      - ConfigMap/wait-in-two-namespaces/RELEASE is created
    uninstall:
      - succeeds
      - does not time out
      - ConfigMap/wait-in-two-namespaces/RELEASE is gone
  helm >=4.0.0 <4.0.5:
    install:
      - fails
  flux:
    install:
      - succeeds
      - ConfigMap/wait-in-two-namespaces/RELEASE is created
  argocd:
    install:
      - fails
      - message contains "is not managed"
