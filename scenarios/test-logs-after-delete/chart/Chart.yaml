apiVersion: v2
name: test-logs-after-delete
version: 0.1.0
