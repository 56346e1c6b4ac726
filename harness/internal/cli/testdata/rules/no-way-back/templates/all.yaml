apiVersion: v1
kind: ConfigMap
metadata:
  name: app
---
apiVersion: batch/v1
kind: Job
metadata:
  name: verify
  annotations:
    helm.sh/hook: post-upgrade
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: "busybox:1.37", command: ["false"]}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: restore
  annotations:
    helm.sh/hook: pre-rollback
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: "busybox:1.37", command: ["false"]}]
