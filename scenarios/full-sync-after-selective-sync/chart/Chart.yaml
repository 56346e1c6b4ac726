apiVersion: v2
name: full-sync-after-selective-sync
version: 0.1.0
