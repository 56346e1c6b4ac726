# The two tools are told different phases.
apiVersion: v1
kind: ConfigMap
metadata:
  name: mixed
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
    {{- if not .Values.fixed }}
    argocd.argoproj.io/hook: PostSync
    {{- end }}
