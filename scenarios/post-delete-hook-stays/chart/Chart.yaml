apiVersion: v2
name: post-delete-hook-stays
version: 0.1.0
