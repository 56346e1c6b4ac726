formatVersion: 2
claim: Argo CD, killed just after it has created a hook, deletes that Job within the same sync and runs it again, as the next attempt of Helm or Flux does.
group: failure
kind: hook-recreation
races:
  argocd: The first Job may end before the controller is up again, or be deleted while it runs. In Argo CD 2, a controller that has just started may read the Application before its project, and then fails the sync that was under way.
  flux: The first Job may end before the controller is up again, or be deleted while it runs.
steps:
  - op: install
    fault: {kind: crash, when: after, at: Job/migrate is created}
    attempts: 2
expect:
  all:
    install:
      - succeeds
      - Job/migrate is created 2 times
      - ConfigMap/settings is created
