apiVersion: v2
name: added-object-changes
version: 0.1.0
