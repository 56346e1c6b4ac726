formatVersion: 2
claim: Helm 4 keeps client-side apply for a release of Helm 3, and so overwrites an edit by hand with no conflict.
group: adopt
links:
  - https://github.com/crossplane-contrib/provider-helm/issues/403
steps:
  - op: install
    engine: helm@3
    fault: {kind: edit, at: Job/notify is created, object: ConfigMap/settings, patch: '{"data": {"mode": "by-hand"}}'}
  - op: upgrade
    set: [mode=b]
expect:
  all:
    upgrade:
      - succeeds
      - ConfigMap/settings changes data.mode
