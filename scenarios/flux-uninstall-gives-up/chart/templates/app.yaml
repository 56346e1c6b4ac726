# Nothing removes this finalizer.
apiVersion: v1
kind: ConfigMap
metadata:
  name: app
  finalizers:
    - example.com/hold
