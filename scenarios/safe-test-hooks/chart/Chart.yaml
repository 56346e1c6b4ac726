apiVersion: v2
name: safe-test-hooks
version: 0.1.0
