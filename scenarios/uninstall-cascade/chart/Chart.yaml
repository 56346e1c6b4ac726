apiVersion: v2
name: uninstall-cascade
version: 0.1.0
