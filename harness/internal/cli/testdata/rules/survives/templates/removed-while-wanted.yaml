# Of two objects with one name Argo CD keeps only the last. That is the hook, which it then deletes.
apiVersion: v1
kind: ConfigMap
metadata:
  name: flags
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ if .Values.fixed }}flags-hook{{ else }}flags{{ end }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
