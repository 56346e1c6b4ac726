apiVersion: v2
name: unbound-claim
version: 0.1.0
