formatVersion: 2
claim: A dry run creates no hook and changes no object, and only Helm 4 gets through one on the server with a plain Job that has a generateName.
group: sync
links:
  - https://github.com/helm/helm/issues/31509
changes:
  - engine: helm
    before: 4.1.1
    after: 4.1.3
    link: https://github.com/helm/helm/issues/31509
    what: A dry run on the server accepts a plain object with a generateName.
steps:
  - op: install
    name: dry-install
    set: [withJob=true]
    helm: {flags: [--dry-run=server]}
  - op: install
    name: client-install
    set: [withJob=false]
    helm: {flags: [--dry-run=client]}
  - op: upgrade
    name: install-upgrade
    set: [withJob=false]
    helm: {flags: [--install]}
  - op: upgrade
    name: dry-upgrade
    set: [withJob=true, mode=b]
    helm: {flags: [--dry-run=server]}
  - op: upgrade
    set: [withJob=false, mode=b]
  - op: rollback
    name: dry-rollback
    helm: {flags: [--dry-run]}
  - op: uninstall
    name: dry-uninstall
    helm: {flags: [--dry-run]}
expect:
  helm:
    client-install:
      - succeeds
      - ConfigMap/app is never created
    dry-rollback:
      - succeeds
      - ConfigMap/app keeps its content
    dry-uninstall:
      - succeeds
      - ConfigMap/app is preserved
    dry-install:
      - ConfigMap/prepare is never created
      - ConfigMap/app is never created
    install-upgrade:
      - succeeds
      - ConfigMap/prepare is created before ConfigMap/app is created
    dry-upgrade:
      - ConfigMap/prepare is preserved
      - ConfigMap/app keeps its content
      - Job/once-* is never created
  helm <4.1.3:
    dry-install:
      - fails
      - message contains "resource name may not be empty"
    dry-upgrade:
      - fails
      - message contains "resource name may not be empty"
  helm >=4.1.3:
    dry-install:
      - succeeds
    dry-upgrade:
      - succeeds
  argocd or flux:
    install-upgrade:
      - succeeds
      - ConfigMap/app exists
