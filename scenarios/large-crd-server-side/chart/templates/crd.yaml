apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.large-crd-server-side.example.com
  {{- if eq (int .Values.fields) 1 }}
  # Stands for an earlier `kubectl apply`. The entry owns a label that nobody writes, so the API server keeps it.
  managedFields:
    - manager: kubectl-client-side-apply
      operation: Update
      apiVersion: apiextensions.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1: {"f:metadata": {"f:labels": {"f:by-hand": {}}}}
  {{- end }}
spec:
  group: large-crd-server-side.example.com
  scope: Namespaced
  names:
    kind: Widget
    plural: widgets
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            {{- range until (int .Values.fields) }}
            field{{ . }}:
              type: string
              description: {{ repeat 10000 "x" }}
            {{- end }}
