formatVersion: 2
claim: With --wait, Helm 3 runs a post-delete hook only once the objects are gone, while Helm 4 may stop waiting before they are.
group: uninstall
links:
  - https://github.com/helm/helm/issues/31766
  - https://github.com/helm/helm/issues/32261
races:
  helm@4: Its wait takes an object that it has not yet seen for one that is gone.
  argocd@3: Its cleanupHooks reads its cache, so a post-delete hook that the cache has not seen yet is left behind.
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
  helm@3:
    foreground-uninstall:
      - does not time out
      - Deployment/web is gone before ConfigMap/farewell is created
      - ClusterRole/RELEASE is gone before ConfigMap/farewell is created
    orphan-uninstall:
      - succeeds
      - does not time out
      - Deployment/web is gone before ConfigMap/farewell is created
      - ClusterRole/RELEASE is gone before ConfigMap/farewell is created
