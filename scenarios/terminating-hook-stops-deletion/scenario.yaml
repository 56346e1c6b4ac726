formatVersion: 2
claim: While one object of an Application is terminating, Argo CD deletes no other, so a hook's claim and the Deployment that holds it stay for ever.
group: uninstall
tags:
  - explored
  - unreported
kind: leftovers
links:
  - https://github.com/argoproj/argo-cd/blob/v3.6.7/controller/appcontroller.go
bug:
  engine: argocd
  harm: 2
  shows: {uninstall: is stuck}
  function: controller.(*ApplicationController).finalizeApplicationDeletion
  expected: A cascading delete removes the Application and its resources.
  docs: https://argo-cd.readthedocs.io/en/stable/user-guide/app_deletion/
steps:
  - op: install
    helm:
      wait: true
  - op: uninstall
expect:
  all:
    install:
      - succeeds
  helm or flux:
    uninstall:
      - succeeds
      - Deployment/db is deleted
  argocd:
    install:
      - PersistentVolumeClaim/data is deleted
      - PersistentVolumeClaim/data is never gone
    uninstall:
      - is stuck
      - Deployment/db is never deleted
