apiVersion: v2
name: prune-last
version: 0.1.0
