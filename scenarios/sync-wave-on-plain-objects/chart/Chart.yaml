apiVersion: v2
name: sync-wave-on-plain-objects
version: 0.1.0
