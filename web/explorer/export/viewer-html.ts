import { graphJson } from "../../../worker/model/exports/json.ts";
import type { GraphView } from "../../../worker/model/graph/graph.ts";

/** A content security policy that forbids the exported file any request, wherever it is opened. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:";

/** One HTML file with a graph and the app that shows it: `viewer.js` and `viewer.css` of the build. */
export function* viewerHtml(view: GraphView, app: { script: string; style: string }): Generator<string> {
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<link rel="icon" href="data:,">
<title>sitelume</title>
<style>${app.style}</style>
</head>
<body>
<script id="graph" type="application/json">`;
  // Every `<` is escaped, so that no text from the crawled site can close the script element.
  for (const part of graphJson(view)) yield part.replaceAll("<", "\\u003c");
  yield `</script>
<script>${app.script.replace(/<(?=!--|\/script)/gi, "\\x3c")}</script>
</body>
</html>
`;
}
