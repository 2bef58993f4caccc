import type { ListedLink } from "../../../worker/crawl/sources/list/source.ts";
import { listSource } from "../../../worker/crawl/sources/list/source.ts";
import type { Finding } from "../../../worker/model/rules/finding.ts";
import { nameOfInput } from "../../io/input.ts";
import { relativePath } from "../../io/relative-path.ts";
import type { CommandSource } from "../command-source.ts";

/** The links that were read from a file, or from stdin. Findings name that file as their place. */
export function fileSource(file: string, links: ListedLink[], origin: string | undefined): CommandSource {
  if (file === "-") return listSource(nameOfInput(file), links, origin);
  const name = relativePath(file);
  const inFile = (finding: Finding): Finding => ({
    ...finding,
    from: finding.from.map((referrer) => (referrer.url === name ? { ...referrer, file: name } : referrer)),
  });
  return { ...listSource(name, links, origin), withFiles: (view) => Array.from(view.findings(), inFile) };
}
