name: ci

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        java: [17, 25]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - name: Install the assemblers that tests compare against
        run: sudo apt-get update -qq && sudo apt-get install -y -qq --no-install-recommends pasmo binutils-z80 sdcc
      - name: Lint and test
        if: matrix.java == 17
        run: mvn -B verify
      - name: Test
        if: matrix.java != 17
        run: mvn -B -Dquick -DexcludedGroups=none verify
      - name: Build the example project against the installed artifacts
        run: .ci/example
      - name: Replay the collision corpus
        run: ./z80check replay examples/collision/saturating.asm --corpus corpus/counterexamples
      - uses: actions/upload-artifact@v5
        if: failure()
        with:
          name: test-reports-${{ matrix.java }}
          path: '**/target/surefire-reports'
