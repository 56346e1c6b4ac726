apiVersion: v2
name: install-hook-every-sync-both-annotations
version: 0.1.0
