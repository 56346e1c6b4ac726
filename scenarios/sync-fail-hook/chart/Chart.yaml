apiVersion: v2
name: sync-fail-hook
version: 0.1.0
