name: promptwire
description: Show what a change does to each model, and find dead prompts, misrouted models and broken templates.
branding:
  icon: git-merge
  color: purple

inputs:
  path:
    description: The repository to analyse, or a folder in it to report on.
    default: .
  since:
    description: Report only findings that the merge base with this ref does not have. It needs the full history.
    default: ""
  baseline:
    description: A baseline file whose findings are hidden.
    default: ""
  config:
    description: A configuration file to use instead of the repository's own.
    default: ""
  models:
    description: A list of model ids to use instead of the built-in one.
    default: ""
  format:
    description: The format of the report. The default annotates the pull request.
    default: github
  output:
    description: A file to write the report to, instead of the log.
    default: ""
  fail-on:
    description: The lowest severity that fails the step (error, warning, note or never). The default is the configuration's, or warning.
    default: ""
  summary:
    description: On a pull request, write what it does to each model to the job summary. It needs the full history.
    default: "true"
  comment:
    description: Keep that report in one comment on the pull request instead. It needs the permission to write pull requests.
    default: "false"
  token:
    description: The token that writes the comment.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    # Uses the runner's Node.js rather than changing it for the steps that follow.
    - name: Build promptwire
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --engine-strict --no-audit --no-fund

    - name: Report what the pull request does to each model
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_MODELS: ${{ inputs.models }}
        INPUT_SUMMARY: ${{ inputs.summary }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: node "$GITHUB_ACTION_PATH/scripts/action/report.mjs"

    - name: Run promptwire
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_MODELS: ${{ inputs.models }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
      run: |
        flags=("--format=$INPUT_FORMAT")
        [ -z "$INPUT_FAIL_ON" ] || flags+=("--fail-on=$INPUT_FAIL_ON")
        [ -z "$INPUT_SINCE" ] || flags+=("--since=$INPUT_SINCE")
        [ -z "$INPUT_BASELINE" ] || flags+=("--baseline=$INPUT_BASELINE")
        [ -z "$INPUT_CONFIG" ] || flags+=("--config=$INPUT_CONFIG")
        [ -z "$INPUT_MODELS" ] || flags+=("--models=$INPUT_MODELS")
        [ -z "$INPUT_OUTPUT" ] || flags+=("--output=$INPUT_OUTPUT")
        # A path that starts with a dash must not be read as a flag.
        [[ "$INPUT_PATH" != -* ]] || INPUT_PATH="./$INPUT_PATH"
        node "$GITHUB_ACTION_PATH/dist/src/cli/bin.js" check "${INPUT_PATH:-.}" "${flags[@]}"
