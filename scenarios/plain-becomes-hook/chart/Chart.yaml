apiVersion: v2
name: plain-becomes-hook
version: 0.1.0
