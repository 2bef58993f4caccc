import { execFileSync } from "node:child_process";
import { folder } from "./cli.ts";

export function git(cwd, ...args) {
  const settings = [
    "user.name=Test",
    "user.email=test@site.test",
    "commit.gpgSign=false",
    "protocol.file.allow=always",
  ];
  return execFileSync("git", [...settings.flatMap((one) => ["-c", one]), ...args], {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
}

export function commitAll(cwd) {
  git(cwd, "add", "--all");
  git(cwd, "commit", "--quiet", "--message", "A change");
}

/** A repository with one commit of these files on `main`, for one test. */
export function repository(files) {
  const cwd = folder(files);
  git(cwd, "init", "--quiet", "--initial-branch", "main");
  commitAll(cwd);
  return cwd;
}
