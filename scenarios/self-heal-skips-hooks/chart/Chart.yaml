apiVersion: v2
name: self-heal-skips-hooks
version: 0.1.0
