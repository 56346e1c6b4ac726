apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations:
    helm.sh/hook: pre-install
    {{- if .Values.fixed }}
    helm.sh/hook-delete-policy: hook-succeeded
    {{- end }}
spec:
  {{- if not .Values.fixed }}
  ttlSecondsAfterFinished: 0
  {{- end }}
  template:
    spec:
      restartPolicy: Never
      containers:
        - {name: migrate, image: "busybox:1.37", command: ["true"]}
