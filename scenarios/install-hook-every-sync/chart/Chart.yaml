apiVersion: v2
name: install-hook-every-sync
version: 0.1.0
