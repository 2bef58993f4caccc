// A git revision's files, in a folder of their own. Nothing here writes to the repository.

import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Refusal } from "../../../../worker/model/problem.ts";

/** The first two would run a program or write to the repository, and the third would leave files out. */
const SETTINGS = ["core.fsmonitor=false", "core.splitIndex=false", "core.sparseCheckout=false"];
/** A hook's git sets these, as paths from another folder. */
const HOOK_ENV = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
const SUBMODULE = /^160000 (\w+) \d\t(.*)$/s;

function git(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}, input = ""): string {
  try {
    return execFileSync("git", [...SETTINGS.flatMap((setting) => ["-c", setting]), ...args], {
      cwd,
      env: { ...process.env, ...HOOK_ENV, GIT_LFS_SKIP_SMUDGE: "1", GIT_OPTIONAL_LOCKS: "0", ...env },
      input,
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: Infinity,
    }).replace(/\n$/, "");
  } catch (error) {
    const { code, stderr = "" } = error as { code?: string; stderr?: string };
    if (code === "ENOENT") throw new Refusal(400, "--since needs git, which is not installed.");
    throw new Refusal(400, `--since needs a git repository that it can read. git says: ${stderr.trim()}`);
  }
}

/** For a question that git answers by failing. */
function ask(cwd: string, args: string[]): string | undefined {
  try {
    return git(cwd, args);
  } catch {
    return undefined;
  }
}

function listed(root: string, args: string[], env?: NodeJS.ProcessEnv): string[] {
  return git(root, ["--literal-pathspecs", "ls-files", "-z", ...args], env)
    .split("\0")
    .slice(0, -1);
}

export class Revision {
  /** The top of the working tree. */
  readonly root: string;
  /** Before a repository's first commit, HEAD has none. */
  readonly #commit: string | undefined;

  /** In the repository that holds `path`. */
  constructor(name: string, path: string) {
    if (/^(-|$)/.test(name))
      throw new Refusal(400, `--since takes a git revision, such as origin/main, and not "${name}".`);
    const folder = statSync(path).isDirectory() ? path : dirname(path);
    this.root = realpathSync(git(folder, ["rev-parse", "--show-toplevel"]));
    this.#commit = ask(this.root, ["rev-parse", "--verify", "--quiet", `${name}^{commit}`]);
    if (!this.#commit && name !== "HEAD") throw new Refusal(400, this.#whyMissing(name));
  }

  #whyMissing(name: string): string {
    if (git(this.root, ["rev-parse", "--is-shallow-repository"]) !== "true")
      return `git knows no revision ${name}. If it is a branch of the remote, fetch it, and name it as origin/BRANCH.`;
    const fetch = "git fetch --depth=1 origin BRANCH, and then give --since FETCH_HEAD";
    const whole = "git fetch --unshallow, or fetch-depth: 0 for actions/checkout";
    return `This clone is shallow, and lacks ${name}. Run ${fetch}. Or get all history, with ${whole}.`;
  }

  /** The names of the files in a folder that git tracks today. */
  trackedIn(path: string): string[] {
    return listed(this.root, ["--", path]);
  }

  ignores(path: string): boolean {
    return ask(this.root, ["check-ignore", "--quiet", "--", path]) !== undefined;
  }

  /** Makes an empty folder a checkout of this revision, as far as its files and its index go. */
  writeTo(folder: string): void {
    writeCommit(this.root, this.#commit, folder);
  }

  /** By the name that a file had: the one that it has now, whether or not git has been told. `folder` is one that was written. */
  renames(folder: string): Map<string, string> {
    const renames = new Map<string, string>();
    if (!this.#commit) return renames;
    const own = (name: string): string =>
      resolve(this.root, git(this.root, ["rev-parse", "--git-path", name]));
    const env = {
      GIT_INDEX_FILE: join(folder, ".git/index-today"),
      GIT_OBJECT_DIRECTORY: join(folder, ".git/objects"),
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(own("objects")),
    };
    if (existsSync(own("index"))) copyFileSync(own("index"), env.GIT_INDEX_FILE);
    // A folder's name ends with a slash only if it is another repository.
    const untracked = listed(this.root, ["--others", "--exclude-standard"]);
    const others = untracked.filter((name) => name.endsWith("/")).map((name) => `:(exclude,literal)${name}`);
    git(this.root, ["add", "--intent-to-add", "--", ".", ...others], env);

    const diff = ["diff-index", "-z", "-M", "--diff-filter=R", "--name-status", this.#commit, "--"];
    for (const [, from = "", to = ""] of git(this.root, diff, env).matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g))
      renames.set(from, to);
    return renames;
  }
}

function writeCommit(root: string, commit: string | undefined, folder: string): void {
  git(folder, ["init", "--quiet", "--template="]);
  if (!commit) return;
  const env = { GIT_INDEX_FILE: join(folder, ".git/index") };
  git(root, ["read-tree", "--no-recurse-submodules", commit], env);
  // What a sparse checkout leaves out of the working tree was not deleted by a change.
  const today = listed(root, ["-t"]);
  const leftOut = new Set(today.filter((entry) => entry.startsWith("S ")).map((entry) => entry.slice(2)));
  const names = listed(root, [], env).filter((name) => !leftOut.has(name) || existsSync(join(root, name)));
  git(root, ["checkout-index", "--force", `--prefix=${folder}/`, "-z", "--stdin"], env, names.join("\0"));

  for (const entry of listed(root, ["--stage"], env)) {
    const [, pinned, name] = SUBMODULE.exec(entry) ?? [];
    if (!name || !existsSync(join(root, name, ".git"))) continue;
    const inner = join(root, name);
    if (ask(inner, ["cat-file", "-e", `${pinned}^{commit}`]) !== undefined)
      writeCommit(inner, pinned, join(folder, name));
  }
}
