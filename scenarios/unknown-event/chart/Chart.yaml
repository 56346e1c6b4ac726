apiVersion: v2
name: unknown-event
version: 0.1.0
