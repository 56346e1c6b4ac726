apiVersion: v2
name: refused-quota-conflict
version: 0.1.0
