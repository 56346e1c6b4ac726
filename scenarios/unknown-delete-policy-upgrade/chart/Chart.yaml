apiVersion: v2
name: unknown-delete-policy-upgrade
version: 0.1.0
