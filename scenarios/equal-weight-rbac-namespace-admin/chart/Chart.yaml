apiVersion: v2
name: equal-weight-rbac-namespace-admin
version: 0.1.0
