apiVersion: v2
name: crds-folder-before-hooks
version: 0.1.0
