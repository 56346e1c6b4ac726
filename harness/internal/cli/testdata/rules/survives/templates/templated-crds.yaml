# Two CRDs, and one finding.
{{- range list "Gadget" "Widget" }}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: {{ lower . }}s.example.com
  {{- if $.Values.fixed }}
  annotations: {helm.sh/resource-policy: keep}
  {{- end }}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: {{ . }}, plural: {{ lower . }}s}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
{{- end }}
