apiVersion: v2
name: cleanup-on-fail
version: 0.1.0
