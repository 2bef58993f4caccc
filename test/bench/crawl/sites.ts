// The sites that the crawl benchmark serves on loopback: real manuals, and generated ones.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { unescape as unescaped } from "node:querystring";

export const DOWNLOADS = join(tmpdir(), "sitelume-bench");

/** Debian's package, and the folder in it. */
const MANUALS = {
  postgresql: ["postgresql-doc-15", "postgresql-doc-15/html"],
  python: ["python3.11-doc", "python3.11/html"],
  git: ["git-doc", "git-doc"],
};

const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};
const NOT_FOUND = { status: 404, type: "text/plain", body: "" };

export function manualFolder(name) {
  const [debian, folder] = MANUALS[name];
  const root = join(DOWNLOADS, "usr/share/doc", folder);
  if (!existsSync(root)) {
    mkdirSync(DOWNLOADS, { recursive: true });
    execFileSync("sh", ["-c", `apt-get download -qq ${debian} && dpkg -x ${debian}_*.deb .`], {
      cwd: DOWNLOADS,
    });
  }
  return root;
}

export const manual = (name) => filesIn(manualFolder(name));

export function filesIn(root) {
  const read = new Map();
  return (path) => {
    if (!read.has(path)) {
      const file = join(root, unescaped(path.split("?")[0]).replace(/\/$/, "/index.html"));
      const isFile = statSync(file, { throwIfNoEntry: false })?.isFile();
      read.set(
        path,
        isFile
          ? { status: 200, type: TYPES[extname(file)] ?? "text/plain", body: readFileSync(file) }
          : NOT_FOUND,
      );
    }
    return read.get(path);
  };
}

const PROSE =
  "<p>The harbour light is shown from dusk to dawn, and a bell is rung whenever fog hides it from the channel.</p>\n";

/** Each page links to ten children, and to others spread over the whole site. All share one `menu`. */
export function generated(pages, { links = 50, paragraphs = 10, menu = 0 } = {}) {
  const pathOf = (n) => (n === 0 ? "/index.html" : `/section-${n % 97}/page-${n}.html`);
  const prose = PROSE.repeat(paragraphs);
  const items = Array.from({ length: menu }, (_, n) => `<li><a href="${pathOf(n)}">Page ${n}</a></li>\n`);
  const nav = menu ? `<nav><ul>${items.join("")}</ul></nav>` : "";
  return (path) => {
    const n = path === "/" || path === "/index.html" ? 0 : Number(/page-(\d+)\.html$/.exec(path)?.[1]);
    if (!(n < pages)) return NOT_FOUND;
    let body = `<!doctype html><title>Page ${n}</title>${nav}<h1>Page ${n}</h1>\n${prose}<ul>`;
    for (let link = 1; link <= links; link++) {
      const to = (link <= 10 ? 10 * n + link : Math.imul(n * links + link, 2_654_435_761) >>> 0) % pages;
      body += `<li><a href="${pathOf(to)}">Page ${to}</a></li>\n`;
    }
    return { status: 200, type: "text/html; charset=utf-8", body };
  };
}

/** `asked` collects the paths requested, which is the list that the floor fetches. */
export async function serve(answer, delayMs = 0) {
  const asked = new Set();
  const server = createServer((request, response) => {
    asked.add(request.url);
    const { status, type, body } = answer(request.url);
    const send = () =>
      response
        .writeHead(status, { "content-type": type, "content-length": Buffer.byteLength(body) })
        .end(body);
    if (delayMs) setTimeout(send, delayMs);
    else send();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, url: `${origin}/index.html`, asked, close: () => server.close().closeAllConnections() };
}
