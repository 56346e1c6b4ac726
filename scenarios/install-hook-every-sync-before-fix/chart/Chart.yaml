apiVersion: v2
name: install-hook-every-sync-before-fix
version: 0.1.0
