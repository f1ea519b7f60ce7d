name: launchlint
description: Finds CUDA kernel launches that the GPU will reject or run wrongly, and annotates them.
inputs:
  args:
    description: Options and paths for launchlint, separated by spaces.
    default: --format=github
  wheel:
    description: The path or URL of launchlint's wheel. With none, it is built from this action's sources, and cached.
    default: ''
  working-directory:
    description: The folder to lint.
    default: .
runs:
  using: composite
  steps:
    - id: sources
      if: inputs.wheel == ''
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        sum=$(find CMakeLists.txt cmake docs include lib share tools -type f -print0 | sort -z | xargs -0 sha256sum | sha256sum)
        echo "sum=${sum%% *}" >>"$GITHUB_OUTPUT"
    - id: cache
      if: inputs.wheel == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/launchlint-wheel
        key: launchlint-wheel-${{ runner.arch }}-${{ steps.sources.outputs.sum }}
    - if: inputs.wheel == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        mkdir -p "$RUNNER_TEMP/launchlint-wheel"
        docker run --rm -v "$GITHUB_ACTION_PATH:/src:ro" -v "$RUNNER_TEMP/launchlint-wheel:/out" \
          -e LAUNCHLINT_BUILD=/build debian:12 \
          sh -c '/src/tools/dev package -DLAUNCHLINT_CLANGD=OFF && cp /build/*.whl /out'
    # Not at the end of the job, which findings make fail.
    - if: inputs.wheel == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/launchlint-wheel
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGS: ${{ inputs.args }}
        WHEEL: ${{ inputs.wheel }}
      run: |
        prefix=$RUNNER_TEMP/launchlint
        python3 -m venv "$prefix"
        "$prefix/bin/pip" install --quiet --no-index --find-links "$RUNNER_TEMP/launchlint-wheel" "${WHEEL:-launchlint}"
        echo "$prefix/bin" >>"$GITHUB_PATH"
        read -r -d '' -a words <<<"$ARGS" || true
        "$prefix/bin/launchlint" "${words[@]}"
