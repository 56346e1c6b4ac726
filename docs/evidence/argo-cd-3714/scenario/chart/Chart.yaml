apiVersion: v2
name: webhook-rbac-lifetime
version: 0.1.0
