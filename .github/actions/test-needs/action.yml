name: Give the tests what they need
description: On GitHub a test fails where it would be skipped. The runner has Chrome already.
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
        npm install --silent --ignore-scripts --prefix "$RUNNER_TEMP/axe" axe-core@4.14.1
        echo "AXE_CORE=$RUNNER_TEMP/axe/node_modules/axe-core/axe.min.js" >>"$GITHUB_ENV"
