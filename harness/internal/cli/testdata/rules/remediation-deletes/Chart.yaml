apiVersion: v2
name: remediation-deletes
version: 0.1.0
