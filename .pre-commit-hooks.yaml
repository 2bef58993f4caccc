# A commit should not wait for other sites. To ask them too, give a hook `args: [--verify, all]`.
- id: sitelume
  name: sitelume
  description: Check the links in the Markdown files of a commit.
  entry: sitelume check --verify internal
  language: node
  files: (?i)\.(md|mdx|markdown)$
  require_serial: true

- id: sitelume-since
  name: sitelume (what this commit breaks)
  description: Check all Markdown, and fail only on faults that the last commit does not have.
  entry: sitelume check . --read-as markdown --since HEAD --verify internal
  language: node
  # To delete or rename any file may break a link to it.
  always_run: true
  pass_filenames: false
