name: build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x86_64, runner: ubuntu-24.04 }
          - { platform: macos-aarch64, runner: macos-15 }
          - { platform: windows-x86_64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # Tests clone this checkout, and cargo cannot clone a shallow one.
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: | # The last is the default.
            25
            17
      - name: Show Gradle the second JDK
        run: |
          mkdir -p ~/.gradle
          echo "org.gradle.java.installations.fromEnv=JAVA_HOME_25_$RUNNER_ARCH" >> ~/.gradle/gradle.properties
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: ./gradlew check --continue
      - name: Take the library out of the tested jar
        run: jar --extract --file build/libs/ferroloader.jar META-INF/native
      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.platform }}
          path: META-INF/native/ferroloader

  jar:
    needs: test
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/download-artifact@v4
        with:
          pattern: library-*
          merge-multiple: true
          path: build/libraries
      - run: ./gradlew -Plibraries=build/libraries :examples:hello:run :assemble
      - uses: actions/upload-artifact@v4
        with:
          name: ferroloader
          path: build/libs
