name: sitelume
description: Check the links in a repository's Markdown or in a built site, and annotate those that are broken.
branding:
  icon: link
  color: yellow

inputs:
  paths:
    description: Markdown files and folders, a build folder or an address. Put a name that has spaces in quotes.
    default: "."
  since:
    description: Fail only on faults that this git revision does not have. It is fetched if the clone lacks it.
    default: ""
  cache:
    description: Whether to remember between runs what outside links answered.
    default: "true"
  args:
    description: Further flags of sitelume check. Put a value that has spaces in quotes.
    default: ""

# The inputs reach the script through its environment, so no shell ever reads them.
runs:
  using: composite
  steps:
    - name: Name the caches
      id: keys
      shell: bash
      run: node "$GITHUB_ACTION_PATH/cli/tasks/action.mjs" keys
      env:
        INPUT_PATHS: ${{ inputs.paths }}

    - name: Restore sitelume
      id: built
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/sitelume/build
        key: ${{ steps.keys.outputs.build }}

    - name: Build sitelume
      if: steps.built.outputs.cache-hit != 'true'
      shell: bash
      run: node "$GITHUB_ACTION_PATH/cli/tasks/action.mjs" build

    - name: Save sitelume
      if: steps.built.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/sitelume/build
        key: ${{ steps.keys.outputs.build }}

    # A saved cache cannot be changed, so each run saves its own, and restores the latest.
    - name: Restore what outside links answered
      if: inputs.cache == 'true'
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/sitelume/links.cache
        key: ${{ steps.keys.outputs.links }}
        restore-keys: ${{ steps.keys.outputs.earlier-links }}

    - name: Check the links
      id: check
      shell: bash
      run: node "$GITHUB_ACTION_PATH/cli/tasks/action.mjs" check
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_CACHE: ${{ inputs.cache }}
        INPUT_ARGS: ${{ inputs.args }}

    # A check that fails has learnt as much as one that passes.
    - name: Save what outside links answered
      if: always() && steps.check.outputs.has-cache == 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/sitelume/links.cache
        key: ${{ steps.keys.outputs.links }}
