formatVersion: 2
claim: After a crash between a hook and the plain objects, Helm and Flux run the hook again.
group: failure
kind: hook-recreation
races:
  argocd@2: A controller that has just started may read the Application before its project, and then fails the sync that was under way.
steps:
  - op: install
  - op: upgrade
    set: [mode=b]
    fault: {kind: crash, when: before, at: ConfigMap/settings is updated}
    attempts: 2
expect:
  helm:
    upgrade:
      - succeeds
      - Job/migrate is created 2 times
  flux:
    upgrade:
      - succeeds
      - Job/migrate is created 2 times
  argocd:
    upgrade:
      - succeeds
      - Job/migrate succeeds before ConfigMap/settings is updated
