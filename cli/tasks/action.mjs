// The steps of action.yml: `node cli/tasks/action.mjs keys|build|check`, in the workspace of a GitHub runner.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { appendFileSync, cpSync, existsSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { fingerprintOfSources } from "./fingerprint.mjs";

/** GitHub shows nothing of a step's summary that is over 1 MiB. */
const MOST_SUMMARY_BYTES = 1_000_000;

const { env } = process;
const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BUILD = join(env.RUNNER_TEMP, "sitelume/build");
const LINKS = join(env.RUNNER_TEMP, "sitelume/links.cache");

const setOutput = (name, value) => appendFileSync(env.GITHUB_OUTPUT, `${name}=${value}\n`);

/** Words, in which quotes keep spaces. Nothing else has a meaning, as it would to a shell. */
function wordsOf(input = "") {
  const words = input.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

function keys() {
  process.chdir(ROOT);
  setOutput("build", `sitelume-build-${fingerprintOfSources()}`);
  // Two checks of one workflow each have their own links.
  const check = createHash("sha256").update(env.INPUT_PATHS).digest("hex").slice(0, 16);
  setOutput("earlier-links", `sitelume-links-${check}-`);
  setOutput("links", `sitelume-links-${check}-${randomUUID()}`);
}

function build() {
  for (const task of [["cli/tasks/install.mjs"], ["cli/tasks/build.mjs", "cli"]])
    execFileSync(process.execPath, task, { cwd: ROOT, stdio: "inherit" });
  rmSync(BUILD, { recursive: true, force: true });
  cpSync(join(ROOT, "dist/cli"), BUILD, { recursive: true });
  writeFileSync(join(BUILD, "package.json"), '{ "type": "module" }');
}

function check() {
  const since = env.INPUT_SINCE.trim();
  const remembers = env.INPUT_CACHE.toLowerCase() === "true";
  const flags = [
    ...["--format", "github", "--summary-file", env.GITHUB_STEP_SUMMARY],
    ...(remembers ? ["--cache", LINKS] : []),
    ...(since ? [`--since=${fetched(since)}`] : []),
    ...wordsOf(env.INPUT_ARGS),
  ];
  const command = [join(BUILD, "sitelume.js"), "check", ...flags, "--", ...wordsOf(env.INPUT_PATHS)];
  process.exitCode = spawnSync(process.execPath, command, { stdio: "inherit" }).status ?? 1;
  setOutput("has-cache", remembers && existsSync(LINKS));
  if (statSync(env.GITHUB_STEP_SUMMARY).size > MOST_SUMMARY_BYTES) {
    truncateSync(env.GITHUB_STEP_SUMMARY, MOST_SUMMARY_BYTES);
    appendFileSync(env.GITHUB_STEP_SUMMARY, "\n\nThe rest is too long to show.\n");
  }
}

/** actions/checkout fetches one commit. If the revision cannot be had, the check says what to do. */
function fetched(revision) {
  const git = (...args) => spawnSync("git", args, { encoding: "utf8" });
  const commitOf = (name) =>
    git("rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`).stdout?.trim();
  if (commitOf(revision)) return revision;
  // A depth would cut the history of a whole clone, which later steps may need.
  const depth = git("rev-parse", "--is-shallow-repository").stdout?.trim() === "true" ? ["--depth=1"] : [];
  const name = revision.replace(/^origin\//, "");
  // With a colon, a fetch would write to a branch.
  const isFetched =
    !name.includes(":") && git("fetch", "--no-tags", ...depth, "--", "origin", name).status === 0;
  return (isFetched && commitOf("FETCH_HEAD")) || revision;
}

({ keys, build, check })[process.argv[2]]();
