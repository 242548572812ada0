name: CI
on: [push, pull_request]
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  all:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      # MSVC has no MPFR at hand, so it takes the right answers from here.
      - uses: actions/upload-artifact@v4
        with:
          name: answers
          path: build/native/tests/answers

  # The next jobs run the tests natively, and put the benchmark's table in the run's summary.
  arm-linux:
    runs-on: ubuntu-24.04-arm
    container: debian:13
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: scripts/test
      - run: scripts/bench | tee -a "$GITHUB_STEP_SUMMARY"

  macos:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: brew install bash check gnu-sed google-benchmark meson mpfr pkgconf sleef
      - run: echo "$(brew --prefix gnu-sed)/libexec/gnubin" >>"$GITHUB_PATH"
      - run: meson setup build/native -Dtests=enabled -Dsleef=enabled -Dbench=disabled
      - run: meson test -C build/native --print-errorlogs --suite kernels --suite dispatch
      - run: scripts/bench | tee -a "$GITHUB_STEP_SUMMARY"

  msvc:
    needs: all
    runs-on: windows-2025
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: answers
      - name: Build with MSVC, and run the suites
        run: |
          cmake -S tests/platforms -B build/msvc -DANSWERS="$(cygpath -m "$PWD/answers")"
          cmake --build build/msvc --config Release --parallel
          ctest --test-dir build/msvc -C Release --output-on-failure
          cmake -B build/msvc-dll -DBUILD_SHARED_LIBS=ON -DSIMDACT_SLEEF=OFF
          cmake --build build/msvc-dll --config Release --parallel
      - uses: msys2/setup-msys2@v2
        with:
          msystem: ucrt64
          pacboy: benchmark:p gcc:p meson:p pkgconf:p python:p sleef:p
      # The baselines need GCC's vectors, so MinGW builds the benchmark, and MSVC's library is put in
      # place of its own for the second table.
      - shell: msys2 {0}
        run: |
          PATH=$PWD/build/bench/kernels:$PATH
          { echo "### MinGW" && scripts/bench; } | tee -a "$GITHUB_STEP_SUMMARY"
          cp build/msvc-dll/Release/simdact.dll build/bench/kernels/libsimdact-0.dll
          { echo "### MSVC" && scripts/bench; } | tee -a "$GITHUB_STEP_SUMMARY"
