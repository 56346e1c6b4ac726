apiVersion: v2
name: failing-pre-hook
version: 0.1.0
