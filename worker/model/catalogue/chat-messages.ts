// An alert as each chat service wants it. Names and URLs come from users and crawled sites, so each format
// keeps them from being read as markup or as a mention.

import { tidy } from "../text.ts";
import type { AlertEvent } from "./finding.ts";

/** With these, the longest message stays within Discord's 2,000 characters, the lowest limit of the three. */
const LINKS_SHOWN = 5;
const LONGEST_LINE = 250;

const LINK_TEXT = "Open in sitelume";

interface ChatMessage {
  headline: string;
  details: string[];
  link: string | undefined;
}

export const CHAT_SERVICES = ["slack", "discord", "teams"] as const;
export type ChatService = (typeof CHAT_SERVICES)[number];

const WRITERS: Record<ChatService, (message: ChatMessage) => object> = { slack, discord, teams };

export function chatMessage(service: ChatService, { text, links = [], incident, link }: AlertEvent): object {
  const details = links
    .slice(0, LINKS_SHOWN)
    .map(({ url, message }) => tidy(`${message}: ${url}`, LONGEST_LINE));
  if (links.length > LINKS_SHOWN) details.push(`and ${links.length - LINKS_SHOWN} more`);
  for (const url of incident?.pages.slice(0, LINKS_SHOWN) ?? []) details.push(tidy(url, LONGEST_LINE));
  return WRITERS[service]({ headline: tidy(text, LONGEST_LINE), details, link });
}

function slack({ headline, details, link }: ChatMessage): object {
  const escaped = (text: string): string =>
    text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const plain = { type: "plain_text", text: [headline, ...details].join("\n"), emoji: false };
  const linked = link ? [{ type: "mrkdwn", text: `<${escaped(link)}|${LINK_TEXT}>` }] : [];
  // Notifications show `text`, and the channel shows the blocks.
  return { text: escaped(headline), blocks: [plain, ...linked].map((text) => ({ type: "section", text })) };
}

function discord({ headline, details, link }: ChatMessage): object {
  const lines = [headline.replace(/[\\*_~`|<>[\]#-]/g, "\\$&")];
  if (details.length > 0) lines.push("```", ...details.map((line) => line.replaceAll("`", "'")), "```");
  // The angle brackets stop Discord from showing a preview.
  if (link) lines.push(`[${LINK_TEXT}](<${link}>)`);
  return { content: lines.join("\n"), allowed_mentions: { parse: [] } };
}

function teams({ headline, details, link }: ChatMessage): object {
  // Unlike a TextBlock, a TextRun is not read as Markdown.
  const paragraph = (text: string, weight: string): object => ({
    type: "RichTextBlock",
    inlines: [{ type: "TextRun", text, weight }],
  });
  const content = {
    $schema: "http://adaptivecards.io/schemas/adaptive-card.json",
    type: "AdaptiveCard",
    version: "1.2",
    body: [paragraph(headline, "Bolder"), ...details.map((line) => paragraph(line, "Default"))],
    actions: link ? [{ type: "Action.OpenUrl", title: LINK_TEXT, url: link }] : [],
  };
  const attachment = { contentType: "application/vnd.microsoft.card.adaptive", contentUrl: null, content };
  return { type: "message", attachments: [attachment] };
}
