import { kindByName } from "../../model/graph/resources.ts";
import { domainOf } from "../../model/url/domain.ts";
import { hostOf, isInScope, type Scope } from "../../model/url/scope.ts";
import type { ScopeOption } from "../options/options.ts";

/** `asked` is the start address, `reached` where it led, and `clicks` the links on that page. */
export function chooseScope(option: ScopeOption, asked: string, reached: string, clicks: string[]): Scope {
  if (option === "domain") return { mode: "domain", host: domainOf(reached), prefix: "" };
  const host = hostOf(reached);
  if (option === "host") return { mode: "host", host, prefix: "" };

  const under = (prefix: string): Scope => ({ mode: prefix ? "prefix" : "host", host, prefix });
  let scope = under(prefixOf(asked, reached));
  if (!isInScope(scope, reached)) scope = under(prefixOf(reached, reached));
  if (option === "prefix") return scope;

  const itself = new Set([asked, reached].map(folderOrPage));
  const others = clicks.filter((url) => !itself.has(folderOrPage(url)) && !kindByName(url));
  while (scope.prefix && !others.some((url) => isInScope(scope, url))) scope = under(parentOf(scope.prefix));
  return scope;
}

function prefixOf(url: string, reached: string): string {
  const path = new URL(url).pathname;
  const isFile = /\.[^/]*$/.test(path) && !new URL(reached).pathname.startsWith(`${path}/`);
  return isFile ? parentOf(path) : path.replace(/\/+$/, "");
}

/** A URL's path without its query, so that an article's links to its own print view do not count as other pages. */
function folderOrPage(url: string): string {
  return new URL(url).pathname.replace(/\/(index\.html?)?$/, "");
}

function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/"));
}
