# Save as .github/workflows/links.yml, with sitelume among the site's devDependencies.
# Record today's faults once, and commit the file:
#   npx --no sitelume check dist --baseline links.json --update-baseline
name: Links
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npm run build
      - name: Fail on links that the baseline does not hold
        run: npx --no sitelume check dist --baseline links.json --format github
