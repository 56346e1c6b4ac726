# Only Helm reads an event with capital letters.
apiVersion: v1
kind: ConfigMap
metadata:
  name: miscased-event
  annotations:
    helm.sh/hook: {{ if .Values.fixed }}pre-install{{ else }}Pre-Install{{ end }},pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
