apiVersion: v2
name: test-filter
version: 0.1.0
