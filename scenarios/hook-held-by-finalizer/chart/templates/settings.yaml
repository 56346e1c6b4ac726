# No controller removes this finalizer.
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  finalizers:
    - example.com/hold
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation
data:
  version: {{ .Values.version | quote }}
