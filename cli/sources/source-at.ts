// From what the user typed to a source: an address, a built site, or a repository's Markdown.

import { join } from "node:path";
import { parseTarget } from "../../worker/crawl/options/target.ts";
import { siteSource } from "../../worker/crawl/sources/source.ts";
import { Refusal } from "../../worker/model/problem.ts";
import type { FolderFlags } from "../options/folder-flags.ts";
import type { CommandSource } from "./command-source.ts";
import { candidatesFor, isMarkdownFile, kindOnDisk } from "./folder/file-names.ts";
import { folderAt } from "./folder/folder.ts";
import { folderSource } from "./folder/source.ts";

/** `onward` crawls on from an HTML file. Without it, only the links of that file count. */
export async function sourceAt(
  targets: string[],
  flags: FolderFlags,
  onward = false,
): Promise<CommandSource> {
  const { base, staticHost, readAs } = flags;
  const [target = ""] = targets;
  if (targets.length > 1 || (await isMarkdown(target, readAs))) {
    for (const each of targets) assertMarkdown(each, readAs);
    return (await import("./repository/source.ts")).repositorySource(targets, base);
  }
  const folder = folderAt(target, base, staticHost);
  return folder ? folderSource(folder, onward) : siteSource(parseTarget(target));
}

async function isMarkdown(target: string, readAs: FolderFlags["readAs"]): Promise<boolean> {
  const kind = kindOnDisk(target);
  if (readAs === "markdown" || kind === "file") return readAs === "markdown" || isMarkdownFile(target);
  if (readAs || !kind || candidatesFor("").some((index) => kindOnDisk(join(target, index)))) return false;
  return (await import("./repository/targets.ts")).holdsMarkdown(target);
}

function assertMarkdown(target: string, readAs: FolderFlags["readAs"]): void {
  const kind = kindOnDisk(target);
  if (readAs === "site") throw new Refusal(400, "--read-as site takes one folder or one HTML file.");
  if (!kind) throw new Refusal(400, `There is no Markdown file or folder named ${target}.`);
  if (kind === "file" && !isMarkdownFile(target))
    throw new Refusal(400, `${target} is not a Markdown file. Check a built site or an HTML page by itself.`);
}
