apiVersion: v2
name: after-helm3-edited-field
version: 0.1.0
