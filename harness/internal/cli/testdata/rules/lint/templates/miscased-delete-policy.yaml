# Only Helm reads a policy with capital letters.
apiVersion: v1
kind: ConfigMap
metadata:
  name: miscased-policy
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,{{ if .Values.fixed }}hook-succeeded{{ else }}Hook-Succeeded{{ end }}
