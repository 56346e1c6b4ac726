apiVersion: v2
name: refused-install-record
version: 0.1.0
