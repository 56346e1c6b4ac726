apiVersion: v2
name: legacy-test-events
version: 0.1.0
