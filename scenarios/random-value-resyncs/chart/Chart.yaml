apiVersion: v2
name: random-value-resyncs
version: 0.1.0
