import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { Refusal } from "../../../worker/model/problem.ts";
import { isHtmlFile, isMarkdownFile, kindOnDisk } from "../../sources/folder/file-names.ts";
import { isPathLike } from "../../sources/folder/folder.ts";
import { holds } from "../../sources/repository/targets.ts";

/**
 * The real path of the folder or file that an agent names, or nothing if it names an address. An agent
 * may follow what a crawled page tells it, so it is given nothing outside the working directory.
 */
export function localPath(typed: string): string | undefined {
  const kind = kindOnDisk(typed);
  const isPage = kind === "file" && (isMarkdownFile(typed) || isHtmlFile(typed));
  if (!isPage && !isPathLike(typed)) return undefined;

  const path = kind ? realpathSync(typed) : resolve(typed);
  const cwd = process.cwd();
  // The same words for both, so that they do not tell what exists outside.
  if (!kind || !holds(cwd, path)) {
    const hint = /^\w/.test(typed) ? ` If it is a host, write http://${typed}.` : "";
    throw new Refusal(400, `There is no folder or file named ${typed} under ${cwd}.${hint}`);
  }
  return path;
}
