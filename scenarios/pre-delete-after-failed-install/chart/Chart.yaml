apiVersion: v2
name: pre-delete-after-failed-install
version: 0.1.0
