apiVersion: v2
name: failure-ignored
version: 0.1.0
