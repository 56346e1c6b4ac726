apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: hook-finalizer-refused
spec:
  matchConstraints:
    objectSelector:
      matchLabels:
        example.com/frozen: "true"
    resourceRules:
      - apiGroups: [batch]
        apiVersions: [v1]
        operations: [UPDATE]
        resources: [jobs]
  validations:
    # A Job that is being deleted may change, so that it can be cleaned up.
    - expression: has(oldObject.metadata.deletionTimestamp)
      message: this Job is frozen
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: hook-finalizer-refused
spec:
  policyName: hook-finalizer-refused
  validationActions: [Deny]
