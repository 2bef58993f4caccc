import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { type Browser, chromium } from "playwright-core";
import { aptCommand, mayUseApt, onPath } from "../programs.ts";

/** The headless shell comes first: it opens no window for each test, which more than halves what a test costs to start. */
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome.exe",
];
const USUAL_PLACES = [
  "/snap/bin/chromium",
  "/opt/google/chrome/chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];
const APT = aptCommand("chromium-headless-shell");
const PLAYWRIGHT = "npx playwright-core install chromium";

/** No name but loopback's resolves, so not even the browser's own services reach the network. */
const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
];

function find(): string | undefined {
  return [...NAMES.flatMap(onPath), ...USUAL_PLACES, chromium.executablePath()].find(existsSync);
}

/** The path of a Chromium, which is installed first if there is none. */
export function chromiumPath(): string {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen && !existsSync(chosen)) throw new Error(`CHROMIUM_PATH names ${chosen}, which does not exist`);
  const present = chosen || find();
  if (present) return present;

  for (const command of mayUseApt() ? [APT, PLAYWRIGHT] : [PLAYWRIGHT]) {
    spawnSync(command, { shell: true, stdio: "inherit" });
    const installed = find();
    if (installed) return installed;
  }
  throw new Error(`The browser tests need Chromium. Run "${PLAYWRIGHT}", or set CHROMIUM_PATH.`);
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: chromiumPath(), args: OFFLINE });
}
