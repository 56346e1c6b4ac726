formatVersion: 2
claim: A release that a killed Helm has left uninstalling cannot be installed by Helm, nor by Flux before 1.7.
group: failure
kind: frozen-release
links:
  - https://github.com/fluxcd/flux2/issues/4614
changes:
  - engine: flux
    before: 1.6.4
    after: 1.7.3
    link: https://github.com/fluxcd/flux2/issues/4614
    what: Flux unlocks a release that was left uninstalling. Its changelog puts that in 1.7.0.
steps:
  - op: install
    engine: helm@4
  - op: uninstall
    engine: helm@4
    fault: {kind: crash, when: after, at: the release is marked uninstalling}
  - op: install
    name: reinstall
expect:
  helm:
    uninstall:
      - fails
    reinstall:
      - fails
      - message contains "name that is still in use"
  argocd:
    reinstall:
      - succeeds
  flux >=1.7.0:
    reinstall:
      - succeeds
  flux <1.7.0:
    reinstall:
      - fails
      - message contains "has no deployed releases"
