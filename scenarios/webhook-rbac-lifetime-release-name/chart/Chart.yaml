apiVersion: v2
name: webhook-rbac-lifetime-release-name
version: 0.1.0
