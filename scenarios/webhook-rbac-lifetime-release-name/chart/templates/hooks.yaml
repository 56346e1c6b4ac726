apiVersion: v1
kind: ServiceAccount
metadata:
  name: adm
  annotations:
    helm.sh/hook: pre-install,pre-upgrade,post-install,post-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
---
# Helm creates this after adm-create for any release name that sorts after "create".
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: adm-{{ .Release.Name }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade,post-install,post-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
rules:
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get, list]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: adm-create
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: adm
      containers:
        - name: main
          image: busybox:1.37
          command: ["true"]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: adm-patch
  annotations:
    helm.sh/hook: post-install,post-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: adm
      containers:
        - name: main
          image: busybox:1.37
          command: ["true"]
