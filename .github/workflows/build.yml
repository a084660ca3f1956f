name: build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # Tests clone this checkout, and cargo cannot clone a shallow one.
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: | # The last is the default.
            25
            21
            17
      - name: Show Gradle the newer JDKs
        run: |
          mkdir -p ~/.gradle
          echo "org.gradle.java.installations.fromEnv=JAVA_HOME_21_X64,JAVA_HOME_25_X64" >> ~/.gradle/gradle.properties
      - run: make zig && make test

  dist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - run: make dist && gradle/launch testKit
      - if: github.ref_type == 'tag'
        name: Sign the bundle for Maven Central
        run: |
          grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" <(sed '/^$/q' Cargo.toml)
          gradle/launch centralBundle "-Pgithub=$GITHUB_REPOSITORY"
        env:
          SIGNING_KEY: ${{ secrets.SIGNING_KEY }}
          SIGNING_PASSWORD: ${{ secrets.SIGNING_PASSWORD }}
      - uses: actions/upload-artifact@v4
        with:
          name: build
          path: |
            build/dist
            build/kit
            build/platforms/commands

  platform:
    needs: dist
    strategy:
      fail-fast: false
      matrix:
        java: [17, 25]
        platform: [linux-x86_64, linux-aarch64, macos-x86_64, macos-aarch64, windows-x86_64]
        include:
          - { platform: linux-x86_64, runner: ubuntu-24.04 }
          - { platform: linux-aarch64, runner: ubuntu-24.04-arm }
          - { platform: macos-x86_64, runner: macos-15-intel }
          - { platform: macos-aarch64, runner: macos-15 }
          - { platform: windows-x86_64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
      - uses: actions/download-artifact@v4
        with:
          name: build
          path: build
      - run: platforms/junit ${{ matrix.platform }} java
      - if: matrix.java == 17
        name: Run the Rust tests, on the command that is shipped
        run: chmod +x "$FERROLOADER_CLI" && cargo test --locked --test rust
        env:
          FERROLOADER_CLI: ${{ github.workspace }}/build/platforms/commands/${{ matrix.platform }}/ferroloader${{ runner.os == 'Windows' && '.exe' || '' }}

  alpine:
    needs: dist
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x86_64-musl, runner: ubuntu-24.04 }
          - { platform: linux-aarch64-musl, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: build
          path: build
      # Not as the job's container: actions do not run in Alpine on ARM.
      - run: >-
          docker run --volume "$PWD:/project" --workdir /project --env LANG=C.UTF-8 alpine:3.22
          sh -c 'apk add bash openjdk21 && PATH=/usr/lib/jvm/default-jvm/bin:$PATH
          platforms/junit ${{ matrix.platform }} java'

  release:
    if: github.ref_type == 'tag'
    needs: [test, platform, alpine]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: build
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
