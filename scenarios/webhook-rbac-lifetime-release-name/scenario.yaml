formatVersion: 2
claim: With the release's name in it, a ClusterRole sorts after the Job it is meant for, so Helm creates it too late.
group: order
kind: tie-order
tags: [founding]
links:
  - https://github.com/argoproj/argo-cd/issues/3714
  - https://github.com/argoproj/argo-cd/issues/2737
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - ServiceAccount/adm exists while Job/adm-create runs
      - ServiceAccount/adm exists while Job/adm-patch runs
      - Job/adm-create succeeds before ConfigMap/app is created
      - ConfigMap/app is created before Job/adm-patch is created
      - Job/adm-patch succeeds
      - ServiceAccount/adm is created 2 times
      - ClusterRole/adm-RELEASE is created 2 times
      - ServiceAccount/adm is absent
      - ClusterRole/adm-RELEASE is absent
      - Job/adm-create is absent
      - Job/adm-patch is absent
  helm:
    install:
      - Job/adm-create succeeds before ClusterRole/adm-RELEASE is created
      - ClusterRole/adm-RELEASE is created before ClusterRole/adm-RELEASE is deleted
      - ClusterRole/adm-RELEASE is deleted before Job/adm-create is deleted
      - Job/adm-create is deleted before ServiceAccount/adm is deleted
      - ServiceAccount/adm is deleted before ConfigMap/app is created
  argocd:
    install:
      - ServiceAccount/adm is created before ClusterRole/adm-RELEASE is created
      - ClusterRole/adm-RELEASE is created before Job/adm-create is created
      - ClusterRole/adm-RELEASE exists while Job/adm-create runs
      - ClusterRole/adm-RELEASE exists while Job/adm-patch runs
      - ConfigMap/app is created before ServiceAccount/adm is deleted
      - Job/adm-patch succeeds before Job/adm-create is deleted
