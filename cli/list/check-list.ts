import type { Setup } from "../../worker/crawl/session.ts";
import type { Finding } from "../../worker/model/graph.ts";
import { MemoryStore } from "../../worker/model/memory-store.ts";
import { project } from "../../worker/model/project.ts";
import { nameOfInput } from "../input.ts";
import { relativePath } from "../relative-path.ts";
import { type Crawled, follow } from "../run-crawl.ts";
import { crawlList } from "./crawl-list.ts";
import type { ListedLink } from "./read-list.ts";

/** Checks the links that were read from a file. Findings name that file as their referrer. */
export async function checkList(file: string, links: ListedLink[], setup: Setup): Promise<Crawled> {
  const site = new MemoryStore();
  const name = file === "-" ? nameOfInput(file) : relativePath(file);
  await follow(crawlList(site, name, links, setup));

  const view = project(site);
  const inFile = (finding: Finding): Finding => ({
    ...finding,
    from: finding.from.map((referrer) => (referrer.url === name ? { ...referrer, file: name } : referrer)),
  });
  function findings(): Finding[] {
    const all = [...view.findings(), ...hostsWithoutTls(site, name, links)];
    return file === "-" ? all : all.map(inFile);
  }
  return { site, view: { ...view, findings } };
}

function hostsWithoutTls(site: MemoryStore, name: string, links: ListedLink[]): Iterable<Finding> {
  const byHost = new Map<string, Finding>();
  for (const { url, line, guessed } of links) {
    if (!guessed || site.find(url)?.kind !== "hop") continue;
    const { href, host } = new URL(url.replace("https:", "http:"));
    if (byHost.has(host) || site.find(href)?.outcome.kind === "failure") continue;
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
