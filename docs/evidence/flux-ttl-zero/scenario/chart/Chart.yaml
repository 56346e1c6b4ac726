apiVersion: v2
name: flux-failed-hook-ttl-zero
version: 0.1.0
