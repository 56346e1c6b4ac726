apiVersion: v2
name: equal-weight-rbac
version: 0.1.0
