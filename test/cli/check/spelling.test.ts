import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, folder } from "../../support/cli.ts";

const page = (body, lang = ' lang="en"') =>
  `<!doctype html><html${lang}><title>Notes</title>\n<a href="a.html">More</a>\n${body}`;
const SPELLING = ["--rules", "spelling"];

function built(files) {
  const cwd = folder({ "dist/a.html": page("<p>Nothing is wrong here."), ...files });
  const run = (...args) => cli(args, { cwd });
  const check = (...args) => run("check", "dist", ...SPELLING, ...args);
  return {
    run,
    check,
    graph: async (...args) => JSON.parse((await check("--format", "json", ...args)).stdout).graph,
    write: (name, text) => writeFileSync(join(cwd, name), text),
  };
}
const fixesIn = (findings) => findings.map(({ word, fix }) => `${word} ${fix}`);

test("a slip is one finding with its fix and lines, and code, names and either spelling are none", async () => {
  const { graph, run } = built({
    "dist/index.html": page(`<p>You will
      <em>recieve</em> a colourful or colorful letter from Mr Hansson at https://a.test/adress.
      <p>Call the lenght function, or <code>lenght()</code> and <kbd>widht</kbd>.<script>retrun</script>
      <p>The unescaped hostname is sep<b>ara</b>te, and it occured today.
      <p>A flowr is sold.<p>Each flowr is red.<p>Buy a flowr now.`),
    "dist/a.html": page("<p>We recieve it."),
  });
  const { findings } = await graph();
  expect(fixesIn(findings)).toEqual(["recieve receive", "occured occurred"]);
  expect(findings[0].from.map(({ file, line }) => `${file}:${line}`)).toEqual([
    "dist/index.html:4",
    "dist/a.html:3",
  ]);

  const audit = async (...args) =>
    JSON.parse((await run("audit", "dist", "--format", "json", ...args)).stdout);
  const [all, fewer] = await Promise.all([audit(), audit("--ignore-words", "Recieve,occured")]);
  expect([fixesIn(all.spelling), fewer.spelling]).toEqual([fixesIn(findings), []]);
  expect(all.grades).toEqual(fewer.grades);
});

test("a long page that names no language is judged by its start, and checked to its end", async () => {
  const prose = "<p>The light is shown from dusk to dawn, every day.\n".repeat(2500);
  const { graph } = built({ "dist/index.html": page(`${prose}<p>You will recieve it.`, "") });
  const { findings } = await graph();
  expect([fixesIn(findings), findings[0].from[0].line]).toEqual([["recieve receive"], 2503]);
});

test("text is checked in its own language, and those without a dictionary are named", async () => {
  const { graph, check } = built({
    "dist/index.html": page(
      `<p>This text names no language, and is checked becuase it is English. <a href="b.html">Next</a>
      <p xml:lang="de-AT">Die Kinder spielen, die kidner singen und tanzen.<p>It goes on sepaartely.`,
      "",
    ),
    "dist/b.html": page("<p>Deze tekst noemt geen taal en wordt daarom niet gecontroleerd.", ""),
    "de_DE.aff": "SET UTF-8\nSFX E Y 1\nSFX E 0 er .\nSFX N Y 1\nSFX N 0 en [^e]\n",
    "de_DE.dic": "6\ndie\nund\nkind/E\nspiel/N\nsing/N\ntanz/N\n",
    "words.txt": "# Our own\nsepaartely\n",
  });
  const [plain, named, missing] = await Promise.all([
    graph(),
    graph("--dictionary", "de_DE.dic", "--words", "words.txt"),
    check("--dictionary", "fr=none.dic"),
  ]);
  expect(fixesIn(plain.findings)).toEqual(["becuase because", "sepaartely separately"]);
  expect(plain.notes).toEqual([
    expect.stringContaining("in another language hold: de (1 page)"),
    expect.stringContaining("on 1 page whose text names no language"),
  ]);
  expect(fixesIn(named.findings)).toEqual(["becuase because", "kidner kinder"]);
  expect(named.notes).toHaveLength(1);
  expect([missing.code, missing.stderr]).toEqual([2, expect.stringContaining("none.aff")]);
});

test("a baseline and a diff tell slips apart by their word, wherever it first stands", async () => {
  const { check, run, write } = built({
    "dist/index.html": page("<p>We recieve it becuase we asked."),
    "dist/a.html": page("<p>They recieve it too."),
  });
  const known = ["--baseline", "known.json", "--fail-on", "warning"];
  await Promise.all([check(...known, "--update-baseline"), check("--format", "json", "-o", "before.json")]);
  write("dist/index.html", page("<p>We get it sepaartely,\nbecuase we asked."));
  const [{ code, stdout }] = await Promise.all([
    check(...known),
    check("--format", "json", "-o", "after.json"),
  ]);
  expect(code).toBe(1);
  expect(stdout).toContain("“sepaartely” may be a slip for “separately”\n    in dist/index.html:3");
  expect(stdout).toMatch(/1 new warning.*2 known faults, 1 fixed/);

  const diff = await run("diff", "before.json", "after.json");
  expect(diff.stdout.match(/“\w+” may be/g)).toEqual(["“sepaartely” may be", "“recieve” may be"]);
  expect(diff.stdout).toContain("1 new warning, 0 mended, 1 partly mended");
});

test("another form of one of the site's own terms is no slip for it", async () => {
  const uses = "<p>The frobnicators hum. Two frobnicators rest. Old frobnicators rust. We sell frobnicators.";
  const { graph } = built({
    "dist/index.html": page(`${uses.repeat(4)}<p>One frobnicator sings.<p>Both frobnicaotrs fell.`),
  });
  expect(fixesIn((await graph()).findings)).toEqual(["frobnicaotrs frobnicators"]);
});
