// Checks a list of 10,000 URLs on 200 loopback hosts, some of them slow or silent, with the built command line.
// Run `npm run build`, then `node test/bench/url-list.mjs`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const HOSTS = 200;
const URLS_PER_HOST = 50;
const TIMEOUT_SECONDS = 5;
/** By host, in the list's order, so that the worst come first. */
const delayOf = (host) => (host < 5 ? Infinity : host < 25 ? 2000 : 20);

let quickDoneAt = 0;
const servers = Array.from({ length: HOSTS }, (_, host) =>
  createServer((request, response) => {
    if (delayOf(host) === Infinity) return;
    response.statusCode = request.url === "/0" ? 410 : 200;
    setTimeout(() => response.end("ok"), delayOf(host));
    if (delayOf(host) < 1000 && request.url !== "/0") quickDoneAt = performance.now();
  }).listen(0, "127.0.0.1"),
);
await Promise.all(servers.map((server) => once(server, "listening")));
const urls = servers.flatMap((server) =>
  Array.from({ length: URLS_PER_HOST }, (_, n) => `http://127.0.0.1:${server.address().port}/${n}`),
);

const began = performance.now();
const flags = ["check", "--urls", "-", "--timeout", String(TIMEOUT_SECONDS)];
const child = spawn(process.execPath, ["dist/cli/sitelume.js", ...flags], {
  stdio: ["pipe", "pipe", "inherit"],
});
child.stdin.end(urls.join("\n"));
const report = await text(child.stdout);
console.log(report.trimEnd().split("\n").at(-1));
console.log(`The quick hosts were done after ${((quickDoneAt - began) / 1000).toFixed(1)} s.`);
for (const server of servers) server.close().closeAllConnections();
