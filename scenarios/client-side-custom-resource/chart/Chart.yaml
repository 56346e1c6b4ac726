apiVersion: v2
name: client-side-custom-resource
version: 0.1.0
