apiVersion: v2
name: test-logs-of-no-pod
version: 0.1.0
