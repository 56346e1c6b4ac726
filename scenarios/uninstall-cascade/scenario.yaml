formatVersion: 2
claim: With --wait, Helm runs a post-delete hook only once the objects are gone, whether it deletes their dependents first or orphans them.
group: uninstall
links:
  - https://github.com/helm/helm/issues/31766
steps:
  - op: install
  - op: uninstall
    name: foreground-uninstall
    helm: {wait: true, flags: [--cascade=foreground]}
  - op: install
    name: second-install
  - op: uninstall
    name: orphan-uninstall
    helm: {wait: true, flags: [--cascade=orphan]}
expect:
  all:
    foreground-uninstall:
      - succeeds
      - Deployment/web is gone
    second-install:
      - succeeds
      - Deployment/web is created
  helm:
    foreground-uninstall:
      - does not time out
      - Deployment/web is gone before ConfigMap/farewell is created
      - ClusterRole/RELEASE is gone before ConfigMap/farewell is created
    orphan-uninstall:
      - succeeds
      - does not time out
      - Deployment/web is gone before ConfigMap/farewell is created
      - ClusterRole/RELEASE is gone before ConfigMap/farewell is created
