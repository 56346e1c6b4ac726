# Each engine gives up in its own words before it writes anything, and that is one finding.
apiVersion: policy/{{ ternary "v1" "v1beta1" .Values.fixed }}
kind: PodDisruptionBudget
metadata:
  name: budget
spec: {maxUnavailable: 1}
