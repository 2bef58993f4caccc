/** The little of the DOM that is asked for, since the Worker has no DOM types. */
export interface DomNode {
  nodeType: number;
  textContent: string | null;
  firstChild: DomNode | null;
  nextSibling: DomNode | null;
}

export interface DomElement extends DomNode {
  localName: string;
  /** The line of the source on which its start tag begins. */
  line: number;
  outerHTML: string;
  firstElementChild: DomElement | null;
  nextElementSibling: DomElement | null;
  querySelectorAll(selector: string): DomElement[];
  closest(selector: string): DomElement | null;
  getAttributeNames(): string[];
  getAttribute(name: string): string | null;
  hasAttribute(name: string): boolean;
  setAttribute(name: string, value: string): void;
}

export type Dom = Pick<DomElement, "querySelectorAll" | "firstElementChild">;
