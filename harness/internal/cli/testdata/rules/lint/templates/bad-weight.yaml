# The weight is no whole number.
apiVersion: v1
kind: ConfigMap
metadata:
  name: bad-weight
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
    helm.sh/hook-weight: {{ ternary "0" "0.5" .Values.fixed | quote }}
