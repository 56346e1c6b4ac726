apiVersion: v2
name: crash-skips-install-hook
version: 0.1.0
