# Its watch is not late, so it makes Argo CD look at the hooks again while the Job is still unseen.
apiVersion: v1
kind: ConfigMap
metadata:
  name: checklist
  annotations:
    helm.sh/hook: post-delete
    helm.sh/hook-delete-policy: hook-succeeded
