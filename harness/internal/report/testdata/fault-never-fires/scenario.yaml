formatVersion: 2
claim: Nothing deletes the object, so the fault has no write to strike.
steps:
  - op: install
    fault: {kind: refuse, at: ConfigMap/app is deleted}
