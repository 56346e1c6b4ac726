name: Set up Go and the cached programs
description: What every job of hookdiff's own workflows starts with.
inputs:
  programs:
    description: Names the set of programs that the job gets, for the cache's key.
    required: true
runs:
  using: composite
  steps:
    - uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
      with:
        go-version-file: go.mod
    - uses: actions/cache@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ~/.cache/hookdiff
        key: programs-${{ runner.os }}-${{ inputs.programs }}-${{ hashFiles('fixtures/pins.yaml') }}
