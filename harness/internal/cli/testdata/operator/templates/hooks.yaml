{{- define "hook" -}}
{helm.sh/hook: "pre-install,pre-upgrade", helm.sh/hook-weight: "{{ . }}", helm.sh/hook-delete-policy: "before-hook-creation,hook-succeeded"}
{{- end }}
apiVersion: v1
kind: ServiceAccount
metadata: {name: maker, annotations: {{ include "hook" 0 }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: maker, annotations: {{ include "hook" 0 }}}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
subjects: [{kind: ServiceAccount, name: maker, namespace: {{ .Release.Namespace }}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: make-certificate, annotations: {{ include "hook" 1 }}}
spec:
  backoffLimit: 0
  template:
    spec: {serviceAccountName: maker, restartPolicy: Never, containers: [{name: main, image: example.invalid/certgen}]}
---
# Argo CD comes to this hook only once everything else is healthy.
apiVersion: v1
kind: ConfigMap
metadata:
  name: done
  annotations: {helm.sh/hook: "post-install,post-upgrade", helm.sh/hook-delete-policy: "before-hook-creation,hook-succeeded"}
