# Argo CD pauses between weights, so there are only three. One hook in 25 is a Job.
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
{{- range $i := until (int .Values.hooks) }}
---
metadata:
  name: hook-{{ $i }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-weight: {{ mod $i 3 | quote }}
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- if mod $i 25 }}
apiVersion: v1
kind: ConfigMap
{{- else }}
apiVersion: batch/v1
kind: Job
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: busybox:1.37
          command: ["true"]
{{- end }}
{{- end }}
