# Save as .github/workflows/links.yml, and put the repository that you get sitelume from, and a commit or tag of it,
# in the place of OWNER/sitelume@REF.
name: Links
on:
  pull_request:
  # A daily check of everything finds the outside links that have died, and keeps the cache for pull requests warm.
  schedule:
    - cron: "17 5 * * *"
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
      - uses: OWNER/sitelume@REF
        with:
          # A pull request is checked out as a merge, whose first parent is the base branch.
          since: ${{ github.event_name == 'pull_request' && 'HEAD^' || '' }}
