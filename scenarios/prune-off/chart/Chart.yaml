apiVersion: v2
name: prune-off
version: 0.1.0
