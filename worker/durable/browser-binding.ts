import type { BrowserLauncher } from "../crawl/render/browser/socket.ts";
import { settingsOf } from "./settings.ts";

/** A binding ignores the host. */
const SESSIONS = "http://browser/v1/devtools/browser";
/** How long Cloudflare keeps a browser that gets no command, as when its Worker has died. */
const KEEP_ALIVE_MS = 120_000;
/** Cloudflare limits how often browsers are started. */
const MOST_TRIES = 3;
const LONGEST_WAIT_SECONDS = 20;

/** The browsers of Cloudflare's binding. `sitelume serve` answers the same routes. */
export function browserOf(env: Env): BrowserLauncher | undefined {
  if (settingsOf(env).SITELUME_RENDER === "nobody") return undefined;
  return async ({ onMessage, onClose }) => {
    const session = `${SESSIONS}/${await startSession(env.BROWSER)}`;
    const end = (): void => void env.BROWSER.fetch(session, { method: "DELETE" }).catch(() => {});
    const { webSocket, status } = await env.BROWSER.fetch(session, { headers: { upgrade: "websocket" } });
    if (!webSocket) {
      end();
      throw new Error(`The browser refused a connection, with status ${status}.`);
    }
    webSocket.accept();
    webSocket.addEventListener("message", ({ data }) => onMessage(String(data)));
    webSocket.addEventListener("close", onClose);
    webSocket.addEventListener("error", onClose);
    const isOpen = (): boolean => webSocket.readyState === WebSocket.OPEN;
    return {
      send: (message) => (isOpen() ? webSocket.send(message) : onClose()),
      close() {
        if (isOpen()) webSocket.close(1000);
        end();
      },
    };
  };
}

async function startSession(binding: Fetcher): Promise<string> {
  for (let tries = 1; ; tries++) {
    const response = await binding.fetch(`${SESSIONS}?keep_alive=${KEEP_ALIVE_MS}`, { method: "POST" });
    if (response.ok) return (await response.json<{ sessionId: string }>()).sessionId;
    const reason = (await response.text()).slice(0, 300);
    const seconds = Number(response.headers.get("retry-after")) || LONGEST_WAIT_SECONDS;
    if (response.status !== 429 || tries === MOST_TRIES || seconds > LONGEST_WAIT_SECONDS)
      throw new Error(reason || `No browser could be started: status ${response.status}.`);
    await scheduler.wait(seconds * 1000);
  }
}
