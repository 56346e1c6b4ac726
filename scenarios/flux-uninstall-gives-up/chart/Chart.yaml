apiVersion: v2
name: flux-uninstall-gives-up
version: 0.1.0
