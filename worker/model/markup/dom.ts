/** The little of the DOM that is asked for, since the Worker has no DOM types. */
export interface DomElement {
  textContent: string | null;
  localName: string;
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
