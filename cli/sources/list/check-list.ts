import type { ListedLink } from "../../../worker/crawl/sources/crawl-list.ts";
import { crawlList } from "../../../worker/crawl/sources/crawl-list.ts";
import type { Setup } from "../../../worker/crawl/visit/session.ts";
import { project } from "../../../worker/model/graph/project.ts";
import type { Finding } from "../../../worker/model/rules/finding.ts";
import { MemoryStore } from "../../../worker/model/store/memory-store.ts";
import { nameOfInput } from "../../io/input.ts";
import { relativePath } from "../../io/relative-path.ts";
import { type Crawled, follow } from "../run.ts";

/** Checks the links that were read from a file. Findings name that file as their referrer. */
export async function checkList(file: string, links: ListedLink[], setup: Setup): Promise<Crawled> {
  const data = new MemoryStore();
  const name = file === "-" ? nameOfInput(file) : relativePath(file);
  await follow(crawlList(data, name, links, setup));

  const view = project(data);
  const inFile = (finding: Finding): Finding => ({
    ...finding,
    from: finding.from.map((referrer) => (referrer.url === name ? { ...referrer, file: name } : referrer)),
  });
  function findings(): Finding[] {
    const all = [...view.findings(), ...hostsWithoutTls(data, name, links)];
    return file === "-" ? all : all.map(inFile);
  }
  return { data, view: { ...view, findings } };
}

function hostsWithoutTls(data: MemoryStore, name: string, links: ListedLink[]): Iterable<Finding> {
  const byHost = new Map<string, Finding>();
  for (const { url, line, guessed } of links) {
    if (!guessed || data.find(url)?.kind !== "hop") continue;
    const { href, host } = new URL(url.replace("https:", "http:"));
    if (byHost.has(host) || data.find(href)?.outcome.kind === "failure") continue;
    const message = "The host does not speak TLS, so it was checked over http";
    byHost.set(host, {
      kind: "no-tls",
      severity: "warning",
      url: href,
      message,
      from: [{ url: name, line, text: "" }],
    });
  }
  return byHost.values();
}
