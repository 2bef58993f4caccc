import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { OutputFile } from "../../cli/io/output-file.ts";
import { cli, finished, folder, spawnCli } from "../support/cli.ts";
import { page, serveSite } from "../support/site.ts";

const contentsOf = (root) =>
  Object.fromEntries(readdirSync(root).map((name) => [name, readFileSync(`${root}/${name}`, "utf8")]));

async function interrupted([command, ...flags], cwd) {
  const { url } = await serveSite({ "/": page("Home", "/never"), "/never": () => void child.kill("SIGINT") });
  const child = spawnCli([command, url, ...flags], { cwd });
  return finished(child);
}

test("a write that fails midway leaves the earlier file, and nothing else", async () => {
  const root = folder({ out: "earlier" });
  function* failing() {
    yield "half";
    throw new Error("No more");
  }
  await expect(new OutputFile(`${root}/out`).write(failing())).rejects.toThrow("No more");
  expect(contentsOf(root)).toEqual({ out: "earlier" });
});

test("symlinks stay, even to a file that is yet to be, and so do permissions", async () => {
  const root = folder({ old: "earlier" });
  chmodSync(`${root}/old`, 0o660);
  for (const name of ["old", "new"]) {
    symlinkSync(name, `${root}/to-${name}`);
    await new OutputFile(`${root}/to-${name}`).write([name]);
    expect(lstatSync(`${root}/to-${name}`).isSymbolicLink()).toBe(true);
  }
  expect(contentsOf(root)).toEqual({ old: "old", new: "new", "to-old": "old", "to-new": "new" });
  expect(statSync(`${root}/old`).mode & 0o777).toBe(0o660);
});

test("a named pipe gets the whole result", async () => {
  const { url } = await serveSite({ "/": page("Home") });
  const pipe = `${folder()}/pipe`;
  execFileSync("mkfifo", [pipe]);
  const [read, { code }] = await Promise.all([readFile(pipe, "utf8"), cli(["map", url, "-o", pipe])]);
  expect([code, JSON.parse(read).nodes.length, statSync(pipe).isFIFO()]).toEqual([0, 1, true]);
});

test("a full device is named", async () => {
  await expect(new OutputFile("/dev/full").write(["x"])).rejects.toThrow("Cannot write /dev/full: ENOSPC");
});

test.each(["check", "walk"])("a %s whose login fails leaves no file", async (command) => {
  const [{ url }, cwd] = [await serveSite(), folder()];
  const { code } = await cli([command, url, "--login-url", `${url}login`, "-o", "out"], { cwd });
  expect([code, contentsOf(cwd)]).toEqual([3, {}]);
});

test.each(["map", "walk"])("after Ctrl-C, %s puts its partial result beside a whole one", async (command) => {
  const cwd = folder({ out: "earlier" });
  expect(await interrupted([command, "-o", "out"], cwd)).toMatchObject({
    code: 130,
    stderr: expect.stringContaining("out is unchanged. The partial result is in out.partial"),
  });
  expect(contentsOf(cwd)).toEqual({ out: "earlier", "out.partial": expect.stringContaining("200") });
});

test("a walk that ends replaces the earlier log", async () => {
  const [{ url }, cwd] = [await serveSite({ "/": page("Home") }), folder({ out: "earlier" })];
  await cli(["walk", url, "--hits", "1", "-o", "out"], { cwd });
  expect(contentsOf(cwd)).toEqual({ out: expect.stringMatching(/^1,\/,/) });
});

test("after Ctrl-C, a new result is said to be partial, and no baseline is written", async () => {
  const cwd = folder();
  const { stderr } = await interrupted(["check", "-o", "out", "--baseline", "b", "--update-baseline"], cwd);
  expect(stderr).toMatch(/b is not updated.*this result is partial/s);
  expect(contentsOf(cwd)).toEqual({ out: expect.stringContaining("The check is incomplete") });
});

test("help ends quietly when its reader has gone", async () => {
  const child = spawnCli(["check", "--help"]);
  child.stdout.destroy();
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect([code, stderr]).toEqual([0, ""]);
});
