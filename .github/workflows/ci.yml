name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The runners come with Chrome, so nothing has to install a browser.
          - { os: ubuntu-latest, python: "3.11", browser: google-chrome }
          - { os: ubuntu-latest, python: "3.15", browser: google-chrome }
          - os: macos-latest
            python: "3.12"
            browser: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
          - os: windows-latest
            python: "3.14"
            browser: C:/Program Files/Google/Chrome/Application/chrome.exe
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: bash .ci/run
        shell: bash
        env:
          BLACKJACK_BROWSER: ${{ matrix.browser }}
