apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: elsewhere}
spec:
  project: default
  destination: {server: https://kubernetes.default.svc, namespace: elsewhere}
  source: {repoURL: https://git.example.com/other.git, path: chart, helm: {releaseName: elsewhere}}
