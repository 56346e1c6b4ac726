{{- if .Values.hooks }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: earlier-{{ .Values.hooks }}
  annotations:
    helm.sh/hook: pre-upgrade
    helm.sh/hook-weight: "1"
    helm.sh/hook-delete-policy: hook-succeeded,hook-failed
---
apiVersion: batch/v1
kind: Job
metadata:
  name: later-{{ .Values.hooks }}
  annotations:
    helm.sh/hook: pre-upgrade
    helm.sh/hook-weight: "2"
    helm.sh/hook-delete-policy: hook-failed
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: busybox:1.37
          command: ["false"]
{{- end }}
