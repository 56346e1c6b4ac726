apiVersion: v2
name: take-ownership-then-uninstall
version: 0.1.0
