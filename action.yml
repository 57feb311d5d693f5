name: dsh-drive
description: Drive DeepSeek Harness plugins through the real dsh, and report the cause and the fix of each fault

inputs:
  specs:
    description: What to drive, one per line. By default the repository's targets file, else the plugin at its root.
  dsh:
    description: The harnesses, one per line, as for --dsh.
  args:
    description: More arguments, one per line, such as --shard=1/4.
  merge:
    description: Instead of driving, merge the output folders that are in this folder.
  working-directory:
    description: Where to run.
    default: .
  artifact:
    description: The name under which the reports are uploaded. Empty uploads nothing.
    default: dsh-drive

outputs:
  out:
    description: The folder with matrix.json, matrix.md, matrix.html, junit.xml and the records.
    value: ${{ steps.drive.outputs.out }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      with:
        node-version: 24
        package-manager-cache: false

    - name: Build dsh-drive
      shell: bash
      working-directory: ${{ github.action_path }}
      run: ./pnpmw install --frozen-lockfile

    - name: Drive
      id: drive
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs come as variables, so that none is ever read as shell.
      env:
        INPUT_SPECS: ${{ inputs.specs }}
        INPUT_DSH: ${{ inputs.dsh }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_MERGE: ${{ inputs.merge }}
      run: |
        out=$(mktemp -d "$RUNNER_TEMP/dsh-drive.XXXXXX")
        echo "out=$out" >>"$GITHUB_OUTPUT"
        argv=(--out "$out")
        add() {
          while read -r line; do [ -z "$line" ] || argv+=("$1$line"); done <<<"${2//$'\r'/}"
        }
        add '' "$INPUT_ARGS"
        if [ -n "$INPUT_MERGE" ]; then
          # download-artifact gives a lone artifact no folder of its own.
          if [ -f "$INPUT_MERGE/matrix.json" ]; then shards=("$INPUT_MERGE"); else shards=("$INPUT_MERGE"/*/); fi
          argv=(merge "${argv[@]}" -- "${shards[@]}")
        else
          add --dsh= "$INPUT_DSH"
          argv+=(--reporter junit --)
          add '' "$INPUT_SPECS"
        fi
        node "$GITHUB_ACTION_PATH/dist/src/cli/bin.js" "${argv[@]}"

    - uses: actions/upload-artifact@v6
      if: ${{ !cancelled() && inputs.artifact != '' && steps.drive.outputs.out != '' }}
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.drive.outputs.out }}
