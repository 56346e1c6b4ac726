apiVersion: v2
name: shared-object-stops-sync
version: 0.1.0
