apiVersion: v2
name: ignored-field-of-custom-resource
version: 0.1.0
