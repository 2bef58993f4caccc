// Firefox, and WebKit as Safari's engine, behind the few actions that a smoke test needs.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { vi } from "vitest";
import { startSite } from "../site.ts";
import { otherBrowserPaths } from "./install-other-browsers.ts";

const LOOPBACK = ["localhost", "127.0.0.1"];
const WINDOW = { width: 1280, height: 800 };

export interface Driver {
  goto(url: string): Promise<unknown>;
  /** Runs a function in the page. */
  run(inPage: (argument) => unknown, argument?: unknown): Promise<unknown>;
  /** With a real mouse and keyboard, since a browser trusts no event that a script makes. */
  click(x: number, y: number): Promise<unknown>;
  type(text: string): Promise<unknown>;
  close(): Promise<void>;
}

/** Gets a folder to take for the user's home, and the port of the proxy for all but loopback. */
type Launch = (home: string, proxyPort: number) => Promise<Driver>;

/** Starts a browser behind a proxy that passes nothing on. `outside` lists what that was asked for. */
export async function startBrowser(launch: Launch): Promise<Driver & { outside: string[] }> {
  const outside: string[] = [];
  function refuse(request): void {
    outside.push(request.url);
    request.socket.destroy();
  }
  const proxy = createServer(refuse).on("connect", refuse).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const home = mkdtempSync(join(tmpdir(), "sitelume-browser-"));
  const driver = await launch(home, proxy.address().port);
  async function close(): Promise<void> {
    await driver.close();
    proxy.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
  return { ...driver, outside, close };
}

const environmentIn = (home: string) => ({ PATH: process.env.PATH, HOME: home, TMPDIR: home });

/** Beyond those that puppeteer turns off itself, such as updates. */
const FIREFOX_SERVICES = {
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.getAddons.cache.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disablePrefetch": true,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
};

export const firefox: Launch = async (home, proxyPort) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: otherBrowserPaths().firefox,
    defaultViewport: WINDOW,
    // Without this variable, a release ignores the setting that turns off its remote settings.
    env: { ...environmentIn(home), MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    extraPrefsFirefox: {
      ...FIREFOX_SERVICES,
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": proxyPort,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": proxyPort,
      "network.proxy.failover_direct": false,
      "network.proxy.allow_bypass": false,
      // Every name resolves to loopback, so no resolver is asked.
      "network.dns.native-is-localhost": true,
    },
  });
  const [page] = await browser.pages();
  return {
    goto: (url) => page.goto(url),
    run: (inPage, argument) => page.evaluate(inPage, argument),
    click: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    close: () => browser.close(),
  };
};

/** Now and then the browser does not come up on a busy machine, and its driver would wait for ever. */
export const webkit: Launch = (home, proxyPort) =>
  launchWebkit(home, proxyPort).catch(() => launchWebkit(home, proxyPort));

const DRIVER_PATIENCE_MS = 25_000;

/** WebKitGTK's own small browser, over W3C WebDriver. It has no services that call home, but needs a display. */
const launchWebkit: Launch = async (home, proxyPort) => {
  const { xvfb, webDriver } = otherBrowserPaths();
  const free = await startSite();
  free.close();
  const args = ["--auto-servernum", "--server-args=-screen 0 1400x1000x24", webDriver];
  const child = spawn(xvfb, [...args, `--port=${new URL(free.url).port}`], {
    detached: true,
    stdio: "ignore",
    env: { ...environmentIn(home), WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1" },
  });
  const closed = once(child, "close");
  async function close(): Promise<void> {
    process.kill(-child.pid);
    await closed;
  }
  async function post(path: string, body: object) {
    const signal = AbortSignal.timeout(DRIVER_PATIENCE_MS);
    const response = await fetch(free.origin + path, { method: "POST", body: JSON.stringify(body), signal });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit's driver refused ${path}: ${value.error} ${value.message}`);
    return value;
  }
  async function openSession(): Promise<string> {
    await vi.waitFor(() => fetch(`${free.origin}/status`), { timeout: 30_000 });
    const address = `127.0.0.1:${proxyPort}`;
    const proxy = { proxyType: "manual", httpProxy: address, sslProxy: address, noProxy: LOOPBACK };
    const { sessionId } = await post("/session", { capabilities: { alwaysMatch: { proxy } } });
    return `/session/${sessionId}`;
  }

  const session = await openSession().catch((error) => close().then(() => Promise.reject(error)));
  const act = (type: string, actions: object[]) =>
    post(`${session}/actions`, { actions: [{ type, id: type, actions }] });
  return {
    goto: (url) => post(`${session}/url`, { url }),
    run: (inPage, argument = null) =>
      post(`${session}/execute/sync`, { script: `return (${inPage})(arguments[0])`, args: [argument] }),
    click: (x, y) =>
      act("pointer", [
        { type: "pointerMove", x, y },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ]),
    type: (text) =>
      act(
        "key",
        [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value }))),
      ),
    close,
  };
};
