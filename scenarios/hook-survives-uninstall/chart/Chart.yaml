apiVersion: v2
name: hook-survives-uninstall
version: 0.1.0
