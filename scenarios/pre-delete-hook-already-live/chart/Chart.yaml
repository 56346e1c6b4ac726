apiVersion: v2
name: pre-delete-hook-already-live
version: 0.1.0
