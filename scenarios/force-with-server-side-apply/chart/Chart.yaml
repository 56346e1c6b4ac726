apiVersion: v2
name: force-with-server-side-apply
version: 0.1.0
