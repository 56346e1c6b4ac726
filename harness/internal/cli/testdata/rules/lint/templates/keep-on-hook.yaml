# The default delete policy deletes the hook in spite of keep.
apiVersion: v1
kind: Secret
metadata:
  name: kept-hook
  annotations:
    helm.sh/resource-policy: keep
    {{- if not .Values.fixed }}
    helm.sh/hook: pre-install,pre-upgrade
    {{- end }}
stringData:
  key: value
