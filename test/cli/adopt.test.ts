// The GitHub action and the pre-commit hooks, run as GitHub and pre-commit run them.

import { spawn } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  existsSync,
  readFileSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { finished, folder } from "../support/cli.ts";
import { commitAll, git, repository } from "../support/git.ts";
import { programNamed } from "../support/programs.ts";
import { page, serveSite } from "../support/site.ts";

const ACTION = parse(readFileSync("action.yml", "utf8"));

/** The sources, as a runner downloads them, with the dependencies that it would install. */
function actionFolder(): string {
  const root = folder();
  for (const name of [
    "cli",
    "worker",
    "web",
    "wrangler.toml",
    "tsconfig.json",
    "package.json",
    "package-lock.json",
  ])
    cpSync(name, join(root, name), { recursive: true });
  symlinkSync(resolve("node_modules"), join(root, "node_modules"));
  utimesSync(join(root, "package-lock.json"), 0, 0);
  return root;
}

/** As much of a runner as action.yml uses. Its saved caches last from one job to the next. */
function runner() {
  const [actionPath, kept] = [actionFolder(), folder()];
  const keys: string[] = [];

  function cacheStep(uses, { path, key, "restore-keys": prefix = key }) {
    if (uses.startsWith("actions/cache/save@")) {
      expect(keys).not.toContain(key);
      cpSync(path, join(kept, key), { recursive: true });
      keys.unshift(key);
      return {};
    }
    const found = keys.find((one) => one.startsWith(prefix));
    if (found) cpSync(join(kept, found), path, { recursive: true });
    return { "cache-hit": String(found === key) };
  }

  return async function runJob(cwd, given = {}) {
    const temp = folder({ summary: "" });
    const context = { "runner.temp": temp };
    for (const [name, input] of Object.entries(ACTION.inputs))
      context[`inputs.${name}`] = given[name] ?? input.default;
    const filled = (values = {}) =>
      Object.fromEntries(
        Object.entries(values).map(([name, text]) => [
          name,
          text.replace(/\$\{\{ (\S+) \}\}/g, (_, key) => context[key]),
        ]),
      );
    const job = { code: 0, log: "", ran: [] };
    function isDue(condition = ""): boolean {
      const [, name, operator, value] = /(\S+) ([=!])= '(.*)'/.exec(condition) ?? [];
      const holds = !name || (context[name] === value) === (operator === "=");
      return holds && (job.code === 0 || condition.startsWith("always()"));
    }
    async function shellStep({ run, env }) {
      const files = { GITHUB_OUTPUT: join(temp, "output"), GITHUB_STEP_SUMMARY: join(temp, "summary") };
      writeFileSync(files.GITHUB_OUTPUT, "");
      const all = {
        ...process.env,
        ...files,
        RUNNER_TEMP: temp,
        GITHUB_ACTION_PATH: actionPath,
        ...filled(env),
      };
      const { code, stdout, stderr } = await finished(
        spawn("bash", ["-eo", "pipefail", "-c", run], { cwd, env: all }),
      );
      job.code ||= code;
      job.log += stdout + stderr;
      return Object.fromEntries(
        readFileSync(files.GITHUB_OUTPUT, "utf8")
          .split("\n")
          .map((line) => line.split("=")),
      );
    }

    for (const step of ACTION.runs.steps) {
      if (!isDue(step.if)) continue;
      job.ran.push(step.name);
      const outputs = step.uses ? cacheStep(step.uses, filled(step.with)) : await shellStep(step);
      for (const [name, value] of Object.entries(outputs))
        context[`steps.${step.id}.outputs.${name}`] = value;
    }
    return { ...job, summary: readFileSync(join(temp, "summary"), "utf8") };
  };
}

test("the action annotates, sums up, remembers after a failure, and fetches its revision", async () => {
  const outside = await serveSite({ "/a": page("A") });
  const origin = repository({
    "README.md": `<${outside.origin}/a>\n\n[Old](gone.md)\n`,
    "my docs/a.md": "# A",
  });
  git(origin, "checkout", "-b", "change");
  appendFileSync(join(origin, "README.md"), "\n[New](typo.md)\n");
  commitAll(origin);
  const cwd = folder();
  git(cwd, "clone", "--depth=1", `file://${origin}`, ".");
  const runJob = runner();

  const first = await runJob(cwd);
  expect([first.code, first.log]).toEqual([1, expect.stringContaining("::error file=README.md,line=3,")]);
  expect(first.summary).toMatch(/2 errors.*gone\.md/s);

  outside.requests.length = 0;
  const second = await runJob(cwd, { since: "origin/main" });
  expect([second.code, second.log.match(/^::error file=\S+?,line=\d+/gm)]).toEqual([
    1,
    ["::error file=README.md,line=5"],
  ]);
  expect([outside.requests, second.ran.includes("Build sitelume")]).toEqual([[], false]);

  const args = "--exclude \"$(touch made)\" --exclude `>made` --user-agent 'A; touch made'";
  expect(await runJob(cwd, { paths: '"my docs"', cache: "false", args })).toMatchObject({ code: 0 });
  expect(existsSync(join(cwd, "made"))).toBe(false);
});

test("no input of the action is pasted into a script, and the example gives only inputs that it has", () => {
  expect(ACTION.runs.steps.filter(({ run }) => run?.includes("${{"))).toEqual([]);
  const { steps } = parse(readFileSync("docs/examples/links.yml", "utf8")).jobs.check;
  expect(Object.keys(ACTION.inputs)).toEqual(expect.arrayContaining(Object.keys(steps.at(-1).with)));
});

/** The hooks in a repository that is already built, since building it takes a minute. */
function hooksRepository(): string {
  const { name, version, type, bin } = JSON.parse(readFileSync("package.json", "utf8"));
  const scripts = { prepare: "echo Built" };
  const root = folder({ "package.json": JSON.stringify({ name, version, type, bin, scripts }) });
  for (const file of [".pre-commit-hooks.yaml", ".npmrc"]) cpSync(file, join(root, file));
  cpSync("dist/cli", join(root, "dist/cli"), { recursive: true, filter: (path) => !path.endsWith(".cache") });
  git(root, "init");
  commitAll(root);
  return root;
}

test("the real pre-commit stops a commit for its files' links, or for all that it breaks", async () => {
  const preCommit = programNamed("pre-commit");
  const outside = await serveSite();
  const repo = hooksRepository();
  // pre-commit would download Node if this one were in the home folder.
  const hooks = ["sitelume", "sitelume-since"].map((id) => ({ id, language_version: "system" }));
  const cwd = repository({
    ".pre-commit-config.yaml": stringify({ repos: [{ repo, rev: git(repo, "rev-parse", "HEAD"), hooks }] }),
    "README.md": "[Boil](use.md#boil) [Old](gone.md)\n",
    "use.md": "## Boil\n",
  });
  const env = { ...process.env, PRE_COMMIT_HOME: folder() };
  expect(await finished(spawn(preCommit, ["install"], { cwd, env }))).toMatchObject({ code: 0 });
  async function commitWith(text: string) {
    writeFileSync(join(cwd, "use.md"), text);
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@site.test"];
    const { code, stderr } = await finished(
      spawn("git", [...identity, "commit", "-am", "Edit"], { cwd, env }),
    );
    return [code, ...(stderr.match(/(?<=\.)(Passed|Failed)$|\w+\.md:\d+/gm) ?? [stderr])];
  }

  expect(await commitWith("## Boil\n[New](typo.md)\n")).toEqual([
    1,
    "Failed",
    "use.md:2",
    "Failed",
    "use.md:2",
  ]);
  expect(await commitWith("## Boiling\n")).toEqual([1, "Passed", "Failed", "README.md:1"]);
  expect(await commitWith(`## Boil\n<${outside.origin}/dead>\n`)).toEqual([0, "Passed", "Passed"]);
  expect(outside.requests).toEqual([]);
});
