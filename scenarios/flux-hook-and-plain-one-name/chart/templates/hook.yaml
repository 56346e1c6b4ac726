# A copy of the plain account, for pre-install Jobs, which run before that exists.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: app
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-delete-policy: hook-succeeded
