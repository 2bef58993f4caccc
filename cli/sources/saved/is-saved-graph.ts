import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { decode } from "../../../worker/model/decode.ts";
import { isHtmlFile, isMarkdownFile } from "../folder/file-names.ts";

const JSON_NAME = /\.(nd)?json$/i;
/** Begins with a scheme, or with a host and a slash. */
const ADDRESS = /^(https?:|localhost\b|[^/\\.][^/\\]*[.:][^/\\]*\/)/i;
const SNIFFED_BYTES = 64;

/** Whether a target means a saved graph: stdin, a pipe, or a file that is named as JSON or begins as JSON. */
export function isSavedGraph(target: string): boolean {
  if (target === "-") return true;
  if (!existsSync(target)) return JSON_NAME.test(target) && !ADDRESS.test(target);
  const stats = statSync(target);
  if (stats.isDirectory() || isHtmlFile(target) || isMarkdownFile(target)) return false;
  return JSON_NAME.test(target) || !stats.isFile() || beginningOf(target).trimStart().startsWith("{");
}

function beginningOf(file: string): string {
  const descriptor = openSync(file, "r");
  const bytes = Buffer.alloc(SNIFFED_BYTES);
  readSync(descriptor, bytes);
  closeSync(descriptor);
  return decode(bytes, "plain").text;
}
