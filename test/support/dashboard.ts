import { vi } from "vitest";

const PATIENCE = { timeout: 40_000, interval: 50 };

/** The `/api/sites` routes of a server from `startServer`. */
export function dashboard(server) {
  const call = (path, init) => server.call(`/api/sites${path}`, init);
  const json = (path, init) => server.json(`/api/sites${path}`, init);
  const items = async (path) => (await json(path)).items;

  /** Reads a route until its JSON passes a test. */
  function until(path, passes) {
    return vi.waitFor(async () => {
      const seen = await json(path);
      if (!passes(seen)) throw new Error(`${path} still gives ${JSON.stringify(seen)}`);
      return seen;
    }, PATIENCE);
  }

  return {
    call,
    json,
    items,
    until,
    text: async (path) => (await call(path)).text(),
    add: (site) => json("", { json: site }),
    edit: (id, change) => json(`/${id}`, { method: "PATCH", json: change }),
    send: (path, body) => call(path, { method: "POST", body }),
    /** Scans a site, and gives the report once the scan has ended. */
    async scan(id) {
      const scan = await json(`/${id}/scans`, { method: "POST" });
      return until(`/${id}/scans/${scan.id}`, ({ endedAt }) => endedAt !== null);
    },
  };
}

/** The status and `detail` of a refusal. */
export async function refusal(call) {
  const response = await call;
  return [response.status, (await response.json()).detail];
}
