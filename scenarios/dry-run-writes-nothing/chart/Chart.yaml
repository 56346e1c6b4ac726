apiVersion: v2
name: dry-run-writes-nothing
version: 0.1.0
