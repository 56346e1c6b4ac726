apiVersion: v1
kind: Pod
metadata:
  name: greet
  annotations:
    helm.sh/hook: post-install
    helm.sh/hook-delete-policy: hook-succeeded,hook-failed
    helm.sh/hook-output-log-policy: hook-succeeded,hook-failed
spec:
  restartPolicy: Never
  containers:
    - name: main
      image: busybox:1.37
      command: ["sh", "-c", "echo hello"]
