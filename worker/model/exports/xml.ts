export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** XML 1.0 cannot hold most of these at all, not even as references. */
const FORBIDDEN = /(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

const REFERENCES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Text for an element, or for an attribute in double quotes. */
export function escapeXml(text: string): string {
  return text.replace(FORBIDDEN, "\ufffd").replace(/[&<>"]/g, (character) => REFERENCES[character] ?? "");
}
