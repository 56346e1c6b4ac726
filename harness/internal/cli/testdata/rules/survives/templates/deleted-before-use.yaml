# The Secret is gone before the CronJob ever runs.
apiVersion: v1
kind: Secret
metadata:
  name: report-token
  {{- if not .Values.fixed }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
  {{- end }}
stringData:
  key: value
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
spec:
  schedule: "0 0 29 2 *"
  jobTemplate:
    spec:
      backoffLimit: 0
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: busybox:1.37
              command: ["true"]
              envFrom:
                - secretRef:
                    name: report-token
