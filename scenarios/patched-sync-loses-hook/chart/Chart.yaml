apiVersion: v2
name: patched-sync-loses-hook
version: 0.1.0
