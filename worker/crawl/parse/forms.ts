import { decodeHTML } from "entities/decode";
import type { Attributes } from "../../model/markup/elements.ts";
import { detached } from "../../model/text.ts";
import { pageResolver } from "./resolve.ts";
import { scanTags, type TagListener } from "./tags.ts";

/** An `input`, `select`, `textarea` or `button` that is not disabled. */
export interface Control {
  name: string;
  /** An input's or button's type, or `select` or `textarea`. */
  type: string;
  /** What the page filled in. For a `select`, its chosen option. */
  value: string;
  /** The first text in a `button`. */
  label?: string;
  /** A select's options. */
  choices: string[];
  attributes: Attributes;
}

export interface Form {
  action: string;
  method: "get" | "post";
  multipart: boolean;
  controls: Control[];
}

type Pair = [name: string, value: string];

/** A page's forms that go to a web address. */
export function formsIn(html: string, url: string): Form[] {
  if (!/<form[\s>]/i.test(html)) return [];
  const scan = new FormScan(html);
  scanTags(html, scan);
  const resolve = pageResolver(url, scan.base);
  return scan.forms.flatMap(({ attributes, controls }) => {
    const href = attributes.get("action")?.trim();
    const action = href ? resolve(href) : { url, invalid: undefined };
    const method = attributes.get("method")?.trim().toLowerCase();
    if (!action || action.invalid || method === "dialog") return [];
    const multipart = attributes.get("enctype")?.toLowerCase() === "multipart/form-data";
    return { action: action.url, method: method === "post" ? "post" : "get", multipart, controls };
  });
}

export function passwordsIn({ controls }: Form): Control[] {
  return controls.filter(({ type }) => type === "password");
}

/** What a browser sends if nothing is touched and Enter is pressed. */
function presetPairs({ controls }: Form): Pair[] {
  const button = controls.find(({ type }) => type === "submit");
  return controls.flatMap((control): Pair[] => {
    const { name, type, value, attributes } = control;
    if (!name || /^(button|reset|file|image)$/.test(type)) return [];
    if (type === "submit" && control !== button) return [];
    const isOff = (type === "checkbox" || type === "radio") && !attributes.has("checked");
    return isOff ? [] : [[name, value]];
  });
}

/**
 * The request that submits a form with its own values, hidden ones included, except where `entered`
 * has another. A GET puts the values in its query, a POST in `form`.
 */
export function submissionOf(form: Form, entered: Map<string, string>): { url: string; form?: string } {
  const { action, method } = form;
  const kept = presetPairs(form).filter(([name]) => !entered.has(name));
  const encoded = new URLSearchParams([...kept, ...entered]).toString();
  return method === "post"
    ? { url: action, form: encoded }
    : { url: `${action.split("?", 1)[0]}?${encoded}` };
}

class FormScan implements TagListener {
  readonly forms: { attributes: Attributes; controls: Control[] }[] = [];
  base: string | undefined;
  readonly #html: string;
  #controls: Control[] | undefined;
  #select: Control | undefined;
  #button: Control | undefined;
  /** Takes the text that comes next, for an element whose value it is. */
  #takeText: ((text: string) => void) | undefined;

  constructor(html: string) {
    this.#html = html;
  }

  open(tag: string, attributes: Attributes): void {
    this.#takeText = undefined;
    if (tag === "base") this.base ??= attributes.get("href");
    if (tag === "form" && !this.#controls) {
      this.#controls = [];
      this.forms.push({ attributes, controls: this.#controls });
    }
    if (!this.#controls || attributes.has("disabled")) return;
    if (tag === "option") this.#openOption(attributes);
    else if (/^(input|button|select|textarea)$/.test(tag))
      this.#controls.push(this.#control(tag, attributes));
  }

  close(tag: string): void {
    this.#takeText = undefined;
    if (tag === "select") this.#select = undefined;
    if (tag === "button") this.#button = undefined;
    if (tag === "form") this.#controls = undefined;
  }

  text(start: number, end: number): void {
    const text = (): string => detached(decodeHTML(this.#html.slice(start, end)));
    if (this.#button) this.#button.label ||= text().trim();
    this.#takeText?.(text());
    this.#takeText = undefined;
  }

  #control(tag: string, attributes: Attributes): Control {
    const written = attributes.get("type")?.trim().toLowerCase();
    const type = { input: written || "text", button: written || "submit" }[tag] ?? tag;
    const value = attributes.get("value") ?? (type === "checkbox" || type === "radio" ? "on" : "");
    const control: Control = { name: attributes.get("name") ?? "", type, value, choices: [], attributes };
    if (tag === "select") this.#select = control;
    if (tag === "textarea") this.#takeText = (text) => Object.assign(control, { value: text });
    if (tag === "button") this.#button = control;
    return control;
  }

  #openOption(attributes: Attributes): void {
    const select = this.#select;
    const add = (value: string): void => {
      if (select && (select.choices.push(value) === 1 || attributes.has("selected"))) select.value = value;
    };
    const value = attributes.get("value");
    if (value === undefined) this.#takeText = (text) => add(text.trim());
    else add(value);
  }
}
