apiVersion: v2
name: safe-failure-cleanup
version: 0.1.0
