apiVersion: v2
name: values-schema-names-urn
version: 0.1.0
