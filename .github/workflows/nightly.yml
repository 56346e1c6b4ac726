name: Nightly
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read
concurrency: nightly
jobs:
  founding:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
        with:
          programs: old
      - run: make e2e CLUSTER=kind

  catalogue:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      # The report job's RUNS is the size of this matrix, and one for the newest releases.
      matrix:
        lines:
          - {name: old, engines: "helm@3,argocd@2"}
          - {name: new, engines: "helm@4,argocd@3"}
          - {name: flux, engines: "flux@1"}
        kubernetes: [1.33.7, 1.34.3, 1.35.0]
        shard: [1, 2]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
        with:
          programs: ${{ matrix.lines.name }}
      - run: make nightly-shard OUT=out
        env:
          ENGINE: ${{ matrix.lines.engines }}
          KUBERNETES: ${{ matrix.kubernetes }}
          SHARD: ${{ matrix.shard }}/2
          SHUFFLE: ${{ github.run_id }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: run-${{ matrix.lines.name }}-${{ matrix.kubernetes }}-${{ matrix.shard }}
          path: out

  newest:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
        with:
          programs: newest
      - run: make nightly-newest OUT=out
        env:
          SHUFFLE: ${{ github.run_id }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: run-newest
          path: out

  explore:
    runs-on: ubuntu-24.04
    timeout-minutes: 75
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: shard-1, target: nightly-explore, shard: 1/2}
          - {name: shard-2, target: nightly-explore, shard: 2/2}
          - {name: newest-helm, target: nightly-compare, pinned: helm@4}
          - {name: newest-argocd, target: nightly-compare, pinned: argocd@3}
          - {name: newest-flux, target: nightly-compare, pinned: flux@1}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
        with:
          programs: explore-${{ matrix.name }}
      - run: make "$TARGET" OUT=out
        env:
          TARGET: ${{ matrix.target }}
          ENGINE: ${{ matrix.pinned }}
          SHARD: ${{ matrix.shard }}
          SEED: ${{ github.run_id }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: explore-${{ matrix.name }}
          path: out

  track-record:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
        with:
          programs: track-record
      - name: Allow the network namespace in which Argo CD 1.6.2 runs
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: make nightly-track-record CLUSTER=kind OUT=out
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: track-record
          path: out

  # This is all of `make soak` but the tests of the offline node and of podman, which need root on Debian.
  soak:
    runs-on: ubuntu-24.04
    timeout-minutes: 240
    strategy:
      fail-fast: false
      matrix:
        target: [soak-tests, repeats, alone, explore-proofs]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
        with:
          programs: all
      - uses: ./.github/actions/test-needs
      - run: make "$TARGET" OUT=out
        env:
          TARGET: ${{ matrix.target }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: soak-${{ matrix.target }}
          path: out

  referee:
    needs: catalogue
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
        with:
          programs: all
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: run-*-1.34.3-*
          path: runs
      - run: make nightly-referee OUT=out
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: referee
          path: out

  report:
    needs: [catalogue, newest]
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: read
      issues: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
        with:
          programs: none
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: run-*
          path: runs
      - id: merge
        run: make nightly-report RUNS=19 OUT=out
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: report
          path: out
      - if: ${{ failure() && steps.merge.outcome == 'failure' }}
        run: make nightly-issue OUT=out
        env:
          GH_TOKEN: ${{ github.token }}
          RUN_URL: ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}

  site:
    needs: report
    if: ${{ !cancelled() && vars.PUBLISH_MATRIX == 'true' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: report
          path: out
      - run: make nightly-site OUT=out SITE=site
      - uses: actions/upload-pages-artifact@7b1f4a764d45c48632c6b24a0339c27f5614fb0b # v4.0.0
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@d6db90164ac5ed86f2b6aed7e0febac5b3c0c03e # v4.0.5
