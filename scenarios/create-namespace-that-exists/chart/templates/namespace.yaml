apiVersion: v1
kind: Namespace
metadata:
  name: "{{ .Release.Namespace }}"
  labels:
    team: shop
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false
