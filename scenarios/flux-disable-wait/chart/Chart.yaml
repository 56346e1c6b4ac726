apiVersion: v2
name: flux-disable-wait
version: 0.1.0
