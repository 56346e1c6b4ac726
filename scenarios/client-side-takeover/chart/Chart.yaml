apiVersion: v2
name: client-side-takeover
version: 0.1.0
