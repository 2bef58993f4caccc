import { DOMParser } from "linkedom/worker";

/** The little of a DOM that it takes to hand a tree to a library, since the Worker has no DOM types. */
export interface LiveElement {
  localName: string;
  textContent: string;
  querySelector(selector: string): LiveElement | null;
  append(child: LiveElement | string): void;
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
}

export interface LiveDocument {
  body: LiveElement;
  createElement(tag: string): LiveElement;
}

export function newDocument(): LiveDocument {
  const empty = "<html><head></head><body></body></html>";
  return new DOMParser().parseFromString(empty, "text/html") as unknown as LiveDocument;
}
