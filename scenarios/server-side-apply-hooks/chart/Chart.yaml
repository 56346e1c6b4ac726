apiVersion: v2
name: server-side-apply-hooks
version: 0.1.0
