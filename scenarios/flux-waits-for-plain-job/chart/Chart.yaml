apiVersion: v2
name: flux-waits-for-plain-job
version: 0.1.0
