apiVersion: v1
kind: ServiceAccount
metadata:
  name: my-sa
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "-3"
---
apiVersion: batch/v1
kind: Job
metadata:
  name: my-job
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "-3"
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: my-sa
      containers:
        - name: main
          image: busybox:1.37
          command: ["true"]
