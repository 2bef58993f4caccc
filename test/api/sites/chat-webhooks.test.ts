import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { chatMessage } from "../../../worker/model/catalogue/chat-messages.ts";
import { dashboard } from "../../support/dashboard.ts";
import { startServer } from "../../support/server.ts";
import { page, serveSite } from "../../support/site.ts";

const within = (text, longest) => typeof text === "string" && text.length > 0 && text.length <= longest;

/** Each service's address, and what its documentation asks of a message. Teams answers 202 first, and fails later. */
const SERVICES = {
  slack: {
    path: "/services/T0001/B0002/key",
    accepts: ({ text, blocks }) =>
      within(text, 40_000) && blocks.every((block) => within(block.text.text, 3000)),
  },
  discord: { path: "/api/webhooks/1234/k-e_y", accepts: ({ content }) => within(content, 2000) },
  teams: {
    path: "/powerautomate/automations/direct/workflows/12ab/triggers/manual/paths/invoke?sig=key",
    accepts: (message) =>
      message.type === "message" &&
      message.attachments[0].contentType === "application/vnd.microsoft.card.adaptive" &&
      message.attachments[0].content.type === "AdaptiveCard" &&
      within(JSON.stringify(message), 28_000),
  },
};

test.for(Object.entries(SERVICES))(
  "%s gets an alert in its own format, with a link, and needs no secret",
  async ([format, { path, accepts }]) => {
    const shown = [];
    const service = await serveSite({
      async [path](request) {
        const message = await json(request);
        if (!accepts(message)) return { status: 400 };
        shown.push(JSON.stringify(message));
        return { status: 200 };
      },
    });
    const rechecks = { SITELUME_RECHECKS: "1", SITELUME_RECHECK_SECONDS: "0.1" };
    const server = await startServer({ env: { SITELUME_WEBHOOK_URL: service.origin + path, ...rechecks } });
    onTestFinished(() => server.stop());
    const api = dashboard(server);
    const site = await serveSite({ "/": page("Home", "/gone") });
    const { id } = await api.add({ url: site.url, name: "Shop" });
    await api.scan(id);
    await api.until("/alerts", ({ items }) => items[0]?.delivery === "delivered");
    for (const part of [
      "1 link is confirmed broken on Shop",
      `${site.url}gone`,
      `${server.origin}/sites/${id}`,
    ])
      expect(shown[0]).toContain(part);
    expect(await api.json("/settings")).toMatchObject({ webhook: service.host, webhookFormat: format });
  },
);

test("a long alert fits each service, and a site's text is neither markup nor a mention", () => {
  const text = `<!channel> @everyone [a](http://evil.test) ${"*".repeat(5000)}`;
  const links = Array(500).fill({
    url: `http://site.test/\`\`\`${"x".repeat(2000)}`,
    message: "404 Not Found",
  });
  const event = { text, links, link: "https://sitelume.test/sites/1" };
  const [slack, discord, teams] = Object.entries(SERVICES).map(([service, { accepts }]) => {
    const message = chatMessage(service, event);
    expect([service, accepts(message)]).toEqual([service, true]);
    return message;
  });
  expect([slack.text.slice(0, 16), slack.blocks[0].text.type]).toEqual(["&lt;!channel&gt;", "plain_text"]);
  expect(discord.allowed_mentions).toEqual({ parse: [] });
  expect([discord.content.includes("\\[a\\]"), discord.content.split("```").length]).toEqual([true, 3]);
  expect(JSON.stringify(teams)).not.toContain('"TextBlock"');
  expect(JSON.stringify(teams)).toContain("and 495 more");
});
