name: packages
on:
  push:
    tags: ['v*']
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: tools/dev package
      - name: Hold the tag to the version
        run: test "v$(build/bin/launchlint --version | cut -d ' ' -f 2)" = "$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          if-no-files-found: error
          path: |
            build/launchlint-*.whl
            build/launchlint-*.tar.gz
            build/launchlint_*.deb
  try:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: packages
      - id: find
        run: echo "wheel=$(realpath packages/*.whl)" >>"$GITHUB_OUTPUT"
      - uses: ./
        with:
          wheel: ${{ steps.find.outputs.wheel }}
          args: --format=json -o findings.json --fail-on=never examples
      - run: grep cuda-launch-block-limit findings.json
