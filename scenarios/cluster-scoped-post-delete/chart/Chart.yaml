apiVersion: v2
name: cluster-scoped-post-delete
version: 0.1.0
