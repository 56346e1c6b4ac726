apiVersion: v2
name: atomic-with-no-good-revision
version: 0.1.0
