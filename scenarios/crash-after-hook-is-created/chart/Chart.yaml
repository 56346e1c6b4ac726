apiVersion: v2
name: crash-after-hook-is-created
version: 0.1.0
