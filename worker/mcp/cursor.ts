// A cursor is an offset into one list of one crawl. It names both, so the server keeps nothing for it.

import { fingerprint } from "../model/fingerprint.ts";
import { Refusal } from "../model/problem.ts";
import type { Topic } from "../model/questions/question.ts";

export interface Cursor {
  crawl: string;
  offset: number;
}

const listOf = (url: string, topic: Topic): string => fingerprint(JSON.stringify([url, topic])).toString(36);

export function writeCursor({ crawl, offset }: Cursor, url: string, topic: Topic): string {
  return `${offset}.${listOf(url, topic)}.${crawl}`;
}

export function readCursor(text: string, url: string, topic: Topic): Cursor {
  const [, offset, list, crawl] = /^(\d{1,9})\.([^.]+)\.(.+)$/.exec(text) ?? [];
  if (!crawl || list !== listOf(url, topic))
    throw new Refusal(
      400,
      "cursor must be the `next` of an earlier call of this tool, with the same arguments.",
    );
  return { crawl, offset: Number(offset) };
}
