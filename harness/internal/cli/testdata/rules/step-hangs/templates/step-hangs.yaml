# No controller removes this finalizer, so Argo CD's uninstall never ends.
apiVersion: v1
kind: ConfigMap
metadata:
  name: held
  {{- if not .Values.fixed }}
  finalizers:
    - example.com/hold
  {{- end }}
