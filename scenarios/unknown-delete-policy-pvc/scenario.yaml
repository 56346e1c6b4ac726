formatVersion: 2
claim: A volume made by an install hook and marked to be kept survives a Helm upgrade, but Argo CD replaces it with an empty one.
group: cleanup
kind: unknown-delete-policy
tags: [founding, headline]
links:
  - https://github.com/helm/community/pull/403
  - https://github.com/helm/helm/issues/13627
steps:
  - op: install
  - op: upgrade
  - op: uninstall
  - op: install
    name: reinstall
    # Without it, Helm 4 does not wait for the old claim to go.
    helm: {wait: true}
expect:
  all:
    install:
      - succeeds
      - PersistentVolumeClaim/keep-default is created before ConfigMap/app is created
      - PersistentVolumeClaim/keep-never is created before ConfigMap/app is created
      - PersistentVolumeClaim/keep-default exists
      - PersistentVolumeClaim/keep-never exists
      - Job/seed succeeds before ConfigMap/app is created
      - Job/seed is absent
    upgrade:
      - succeeds
    uninstall:
      - succeeds
      - ConfigMap/app is absent
      - PersistentVolumeClaim/keep-default is left behind
      - PersistentVolumeClaim/keep-never is left behind
    reinstall:
      - PersistentVolumeClaim/keep-default is recreated
  helm:
    install:
      - PersistentVolumeClaim/keep-default is created before PersistentVolumeClaim/keep-never is created
    upgrade:
      - PersistentVolumeClaim/keep-default is preserved
      - PersistentVolumeClaim/keep-never is preserved
    reinstall:
      - PersistentVolumeClaim/keep-never is preserved
  helm@3:
    reinstall:
      - fails
      - message contains "already exists"
      - PersistentVolumeClaim/keep-never is rejected
      - ConfigMap/app is never created
  helm@4:
    reinstall:
      - succeeds
      - ConfigMap/app is created
  argocd:
    upgrade:
      - PersistentVolumeClaim/keep-default is recreated
      - PersistentVolumeClaim/keep-never is recreated
    reinstall:
      - succeeds
      - PersistentVolumeClaim/keep-never is recreated
