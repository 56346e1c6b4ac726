apiVersion: v2
name: prune-wave-order
version: 0.1.0
