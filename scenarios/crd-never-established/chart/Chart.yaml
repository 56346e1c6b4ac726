apiVersion: v2
name: crd-never-established
version: 0.1.0
