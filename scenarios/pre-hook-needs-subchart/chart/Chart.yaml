apiVersion: v2
name: pre-hook-needs-subchart
version: 0.1.0
