apiVersion: v2
name: flux-upgrade-applies-crds
version: 0.2.0
