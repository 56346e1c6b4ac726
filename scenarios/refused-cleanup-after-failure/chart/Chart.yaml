apiVersion: v2
name: refused-cleanup-after-failure
version: 0.1.0
