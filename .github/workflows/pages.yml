# Publishes the course as a web site on GitHub Pages. docs/web.md has the steps.
# It also works in the repository of a teacher's own course: copy this file to the same place there.
name: Publish the course

on:
  workflow_dispatch:
    inputs:
      parts:
        description: The parts to publish, such as "1 2". Leave it empty for all.
      language:
        description: en, cs or zh. Leave it empty for the course's own.

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Install the kit, with the menus and the font of each language
        env:
          KIT: ${{ vars.BLACKJACK_KIT }}
        run: |
          if [ -n "$KIT" ]; then
            pip install "blackjack-teaching-kit[web,cs,zh] @ $KIT"
          elif [ -d blackjack ]; then
            pip install ".[web,cs,zh]"
          else
            echo "::error::This repository has no copy of the kit. Set the variable BLACKJACK_KIT."
            exit 1
          fi
      - name: Write the site
        env:
          PARTS: ${{ inputs.parts }}
          SITE_LANGUAGE: ${{ inputs.language }}
        run: >-
          blackjack handout "$RUNNER_TEMP/site" --format web
          ${PARTS:+--parts "$PARTS"} ${SITE_LANGUAGE:+--lang "$SITE_LANGUAGE"}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
