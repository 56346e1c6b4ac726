apiVersion: v2
name: odd-weights
version: 0.1.0
