apiVersion: v2
name: post-renderer-splits-documents
version: 0.1.0
