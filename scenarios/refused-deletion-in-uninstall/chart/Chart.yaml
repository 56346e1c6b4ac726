apiVersion: v2
name: refused-deletion-in-uninstall
version: 0.1.0
