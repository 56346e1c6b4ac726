apiVersion: batch/v1
kind: Job
metadata:
  name: audit
  annotations:
    helm.sh/hook: post-install,post-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  template:
    metadata: {labels: {app: {{ .Values.fixed | default false | ternary "audit" "ledger" }}}}
    spec:
      restartPolicy: Never
      containers: [{name: main, image: busybox:1.37, command: ["true"]}]
