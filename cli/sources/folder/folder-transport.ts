import { accessSync, constants, createReadStream, readFileSync, statSync } from "node:fs";
import { extname } from "node:path";
import { getMimeType } from "hono/utils/mime";
import type { Incoming, Transport } from "../../../worker/crawl/http/transport.ts";
import type { Folder } from "./folder.ts";

/** A stream costs a small file several times its reading. */
const READ_AT_ONCE_BYTES = 5_000_000;

/** Answers the URLs under a folder's base from its files, and leaves the rest to the network. */
export function folderTransport(folder: Folder, network: Transport): Transport {
  return async (request) => {
    const asked = folder.nameOf(request.url);
    if (asked === undefined) return network(request);
    const route = folder.routeOf(request.url);
    if (route && route.status !== 200)
      return answer(route.status, route.status < 400 ? { location: route.to } : {});
    // The host would fetch this itself. As a redirect, it gets none of the site's credentials.
    if (route && folder.nameOf(route.to) === undefined) return answer(302, { location: route.to });

    const name = folder.fileOf(request.url) ?? "";
    const path = folder.listing.files.get(name);
    if (path === undefined) return answer(404);

    const url = new URL(request.url);
    const isIndex = !route && name !== asked && name !== `${asked}.html`;
    if (!isIndex || url.pathname.endsWith("/")) return fileAnswer(path, { "content-type": typeOf(name) });
    url.pathname += "/";
    return answer(301, { location: url.href });
  };
}

/** No charset, so that a page's own declaration counts. A file without an extension is sniffed. */
export function typeOf(name: string): string {
  return getMimeType(name.toLowerCase())?.split(";", 1)[0] ?? (extname(name) && "application/octet-stream");
}

/** `read` is used for all but a very large file. */
export function fileAnswer(
  path: string,
  headers: Record<string, string | undefined>,
  read: (path: string) => Uint8Array = readFileSync,
): Incoming {
  try {
    accessSync(path, constants.R_OK);
    const { size } = statSync(path);
    return answer(200, { ...headers, "content-length": String(size) }, () =>
      size > READ_AT_ONCE_BYTES ? createReadStream(path) : [read(path)],
    );
  } catch {
    return answer(403);
  }
}

export function answer(
  status: number,
  headers: Record<string, string | undefined> = {},
  body: Incoming["body"] = () => [],
): Incoming {
  return { kind: "incoming", status, header: (name) => headers[name], setCookies: [], body };
}
