name: hookdiff check
description: Take a Helm chart, or a repository's releases, through real Helm, Argo CD and Flux, and fail on what breaks.
inputs:
  chart:
    description: The chart's folder or archive. With neither a chart nor paths, it checks what hookdiff.yaml names.
  paths:
    description: Files or folders of Applications, ApplicationSets, HelmReleases or charts, one a line.
  changed-since:
    description: Check only the releases that have changed since this git revision, which the checkout must have fetched.
  source:
    description: The folders that stand for other repositories, one URL=DIR a line.
  config:
    description: The file of settings, or none. The default is the nearest hookdiff.yaml.
  assume:
    description: A file that says what the chart's Pods and operators do.
  probes:
    description: all or none. The default is that of hookdiff.yaml, or else all.
  values:
    description: Values files, one a line.
  from:
    description: An older chart to install first.
  engine:
    description: The engines. The default is that of hookdiff.yaml, or else helm@4 and the tool that deploys the release, which for a chart is argocd@3.
  accept:
    description: A file of accepted findings.
  fail-on:
    description: error, warning, info or never. The default is that of hookdiff.yaml, or else error.
  compare:
    description: >-
      For a pull request in a tool's own repository: two builds, one a line, such as helm@4 and helm=bin/helm. The action then runs `hookdiff compare`
      on them, and takes only scenarios, budget, out, download and comment besides.
  scenarios:
    description: The scenarios to compare, one a line. The default is the whole catalogue.
  budget:
    description: How long to explore generated charts when comparing, such as 10m.
  out:
    description: The folder for the reports, results.sarif among them. It must be outside the chart.
    default: hookdiff-out
  download:
    description: Take the official binaries of Helm, Argo CD, Kubernetes and etcd. With false they are built from source.
    default: "true"
  sarif-category:
    description: The name under which code scanning keeps the alerts. The default is made of the chart and its values files.
  comment:
    description: With true, summary.md becomes a comment on the pull request, and later runs update it. The job needs the permission to write to pull requests.
    default: "false"
runs:
  using: composite
  steps:
    # actions/setup-go changes PATH and GOTOOLCHAIN for the rest of the caller's job, so it runs only where no Go can be used.
    - id: go
      shell: bash
      run: |
        echo "usable=$("$GITHUB_ACTION_PATH/scripts/action-go")" >>"$GITHUB_OUTPUT"
        echo "callers=$(command -v go || true)" >>"$GITHUB_OUTPUT"
    - if: steps.go.outputs.usable == ''
      uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
      with:
        go-version: "1.26"
        cache: false
    - if: steps.go.outputs.usable == '' && steps.go.outputs.callers != ''
      name: Put the caller's own, older Go first again
      shell: bash
      env:
        CALLERS_GO: ${{ steps.go.outputs.callers }}
      run: dirname "$CALLERS_GO" >>"$GITHUB_PATH"
    - id: build
      shell: bash
      env:
        DOWNLOAD: ${{ inputs.download }}
        GOTOOLCHAIN: auto
        GOWORK: "off"
      run: |
        unset GOROOT GOOS GOARCH GOFLAGS
        PATH=$("$GITHUB_ACTION_PATH/scripts/action-go"):$PATH make -C "$GITHUB_ACTION_PATH" build
        echo "key=$({ cat "$GITHUB_ACTION_PATH/fixtures/pins.yaml"; echo "$DOWNLOAD"; } | git hash-object --stdin)" >>"$GITHUB_OUTPUT"
    # The charts stay out of the cache, which the pull requests of forks can read.
    # Only the check knows which engines it needs, so it fetches what the newest cache lacks.
    - id: programs
      uses: actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: |
          ${{ runner.temp }}/hookdiff-programs/*
          !${{ runner.temp }}/hookdiff-programs/charts
        key: hookdiff-${{ runner.os }}-${{ runner.arch }}-${{ steps.build.outputs.key }}
        restore-keys: hookdiff-${{ runner.os }}-${{ runner.arch }}-${{ steps.build.outputs.key }}-
    - shell: bash
      env:
        CHART: ${{ inputs.chart }}
        COMPARE: ${{ inputs.compare }}
        SCENARIOS: ${{ inputs.scenarios }}
        BUDGET: ${{ inputs.budget }}
        PATHS: ${{ inputs.paths }}
        CHANGED_SINCE: ${{ inputs.changed-since }}
        SOURCE: ${{ inputs.source }}
        CONFIG: ${{ inputs.config }}
        ASSUME: ${{ inputs.assume }}
        PROBES: ${{ inputs.probes }}
        VALUES: ${{ inputs.values }}
        FROM: ${{ inputs.from }}
        ENGINE: ${{ inputs.engine }}
        ACCEPT: ${{ inputs.accept }}
        DOWNLOAD: ${{ inputs.download }}
        CATEGORY: ${{ inputs.sarif-category }}
        FAIL_ON: ${{ inputs.fail-on }}
        HOOKDIFF_CACHE: ${{ runner.temp }}/hookdiff-programs
        GOTOOLCHAIN: auto
        OUT: ${{ inputs.out }}
        PULL_REQUEST: ${{ inputs.comment == 'true' && github.event.pull_request.number || '' }}
        COMMENT_TOKEN: ${{ inputs.comment == 'true' && github.token || '' }}
      run: '"$GITHUB_ACTION_PATH/scripts/check-action"'
    - id: fetched
      if: ${{ !cancelled() && steps.programs.outcome == 'success' }}
      shell: bash
      env:
        HOOKDIFF_CACHE: ${{ runner.temp }}/hookdiff-programs
        PREFIX: hookdiff-${{ runner.os }}-${{ runner.arch }}-${{ steps.build.outputs.key }}
      run: |
        if [ -d "$HOOKDIFF_CACHE" ]; then
          echo "key=$PREFIX-$(cd "$HOOKDIFF_CACHE" && find . -type f -perm -u+x | sort | git hash-object --stdin)" >>"$GITHUB_OUTPUT"
        fi
    # A check that fails has fetched its engines too.
    - if: ${{ !cancelled() && steps.fetched.outputs.key != '' && steps.fetched.outputs.key != steps.programs.outputs.cache-matched-key }}
      uses: actions/cache/save@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: |
          ${{ runner.temp }}/hookdiff-programs/*
          !${{ runner.temp }}/hookdiff-programs/charts
        key: ${{ steps.fetched.outputs.key }}
