formatVersion: 2
claim: The account and role of an admission webhook's Jobs last while each Job runs, though Helm and Argo CD clean up at different times.
group: cleanup
tags: [founding]
kind: cleanup-scope
links:
  - https://github.com/argoproj/argo-cd/issues/3714
  - https://github.com/argoproj/argo-cd/issues/2737
races:
  argocd <1.8.0: If the kubelet gets the Pod's token before the account goes, the Job runs and fails. If not, the Pod never starts and the sync never ends.
documents:
  A1: holds
  A2: holds
  A7: holds
  H13: holds
changes:
  - engine: argocd
    before: 1.6.2
    after: 2.14.21
    link: https://github.com/argoproj/gitops-engine/pull/144
    what: A hook with `hook-succeeded` is deleted when the whole sync has succeeded, and no longer as soon as it exists. Upstream's history puts it in 1.8.0.
steps:
  - op: install
    chart: chart
    values: values.yaml
  - op: upgrade
    chart: chart
    values: values.yaml
  - op: uninstall
    chart: chart
    values: values.yaml
expect:
  argocd <1.8.0:
    install:
      - Job/adm-create is created before ServiceAccount/adm is deleted
      - Job/adm-create is created before ClusterRole/adm is deleted
      - ServiceAccount/adm is gone
      - ClusterRole/adm is gone
      - ClusterRoleBinding/adm is gone
      - Job/adm-create never succeeds
      - ConfigMap/app is never created
      - Job/adm-patch is never created
    uninstall:
      - succeeds
    upgrade:
      - Job/adm-create is created before ServiceAccount/adm is deleted
      - Job/adm-create is created before ClusterRole/adm is deleted
      - ServiceAccount/adm is gone
      - ClusterRole/adm is gone
      - ClusterRoleBinding/adm is gone
      - Job/adm-create never succeeds
      - ConfigMap/app is never created
      - Job/adm-patch is never created
  argocd >=1.8.0:
    install:
      - ConfigMap/app is created before ServiceAccount/adm is deleted
      - Job/adm-patch succeeds before Job/adm-create is deleted
    upgrade:
      - Job/adm-patch succeeds before Job/adm-create is deleted
  helm or argocd >=1.8.0:
    install:
      - succeeds
      - ServiceAccount/adm is created before ClusterRole/adm is created
      - ClusterRole/adm is created before ClusterRoleBinding/adm is created
      - ClusterRoleBinding/adm is created before Job/adm-create is created
      - Job/adm-create succeeds before Job/adm-patch is created
      - Job/adm-patch succeeds
      - ServiceAccount/adm exists while Job/adm-create runs
      - ClusterRole/adm exists while Job/adm-create runs
      - ClusterRoleBinding/adm exists while Job/adm-create runs
      - ServiceAccount/adm exists while Job/adm-patch runs
      - ClusterRole/adm exists while Job/adm-patch runs
      - ClusterRoleBinding/adm exists while Job/adm-patch runs
      - ServiceAccount/adm is created 2 times
      - ClusterRole/adm is created 2 times
      - ClusterRoleBinding/adm is created 2 times
      - Job/adm-create is created 1 times
      - Job/adm-patch is created 1 times
      - ServiceAccount/adm is absent
      - ClusterRole/adm is absent
      - ClusterRoleBinding/adm is absent
      - Job/adm-create is absent
      - Job/adm-patch is absent
      - Job/adm-create succeeds before ConfigMap/app is created
      - ConfigMap/app is created before ServiceAccount/adm is created again
    uninstall:
      - succeeds
      - ConfigMap/app is absent
      - ServiceAccount/adm is never created
      - ClusterRole/adm is never created
      - ClusterRoleBinding/adm is never created
      - Job/adm-create is never created
      - Job/adm-patch is never created
    upgrade:
      - succeeds
      - ServiceAccount/adm is created before ClusterRole/adm is created
      - ClusterRole/adm is created before ClusterRoleBinding/adm is created
      - ClusterRoleBinding/adm is created before Job/adm-create is created
      - Job/adm-create succeeds before Job/adm-patch is created
      - Job/adm-patch succeeds
      - ServiceAccount/adm exists while Job/adm-create runs
      - ClusterRole/adm exists while Job/adm-create runs
      - ClusterRoleBinding/adm exists while Job/adm-create runs
      - ServiceAccount/adm exists while Job/adm-patch runs
      - ClusterRole/adm exists while Job/adm-patch runs
      - ClusterRoleBinding/adm exists while Job/adm-patch runs
      - ServiceAccount/adm is created 2 times
      - ClusterRole/adm is created 2 times
      - ClusterRoleBinding/adm is created 2 times
      - Job/adm-create is created 1 times
      - Job/adm-patch is created 1 times
      - ServiceAccount/adm is absent
      - ClusterRole/adm is absent
      - ClusterRoleBinding/adm is absent
      - Job/adm-create is absent
      - Job/adm-patch is absent
  helm or flux:
    install:
      - Job/adm-create is deleted before ClusterRoleBinding/adm is deleted
      - ClusterRoleBinding/adm is deleted before ClusterRole/adm is deleted
      - ClusterRole/adm is deleted before ServiceAccount/adm is deleted
      - ServiceAccount/adm is deleted before ConfigMap/app is created
    upgrade:
      - Job/adm-create is deleted before Job/adm-patch is created
