import { type Circle, clamp, polar, TAU } from "../../layout/geometry.ts";
import type { PageBranch } from "../../layout/tree/branch.ts";
import type { Mark } from "./scene.ts";

/** Satellites shrink as they grow in number, so that hundreds of copies take no more room than a small section. */
const RADIUS = { most: 1.9, quiet: 0.9, least: 0.4, ofOne: 4 };
/** The distance between the centres of neighbours, in radii. */
const PITCH = 2.5;
/** The first satellite lies above and to the right. */
const FIRST_ANGLE = -TAU / 6;

const NO_DISC: Circle = { x: 0, y: 0, r: 0 };

/** It takes its position from its page, so the layout, drags and animations need not know of it. */
export class Satellite implements Mark {
  readonly key: string;
  readonly id: number;
  readonly label: string;
  readonly parent: Mark;
  readonly section = null;
  readonly shape = "dot";
  readonly children = [];
  readonly satellites = [];
  readonly size = 1;
  readonly weight = 0;
  readonly core = 1;
  readonly isQuiet = true;
  readonly disc = NO_DISC;
  readonly hidden = null;
  readonly detached = false;
  /** In radii of the parent. */
  readonly #offset: Circle;

  constructor({ node, name }: PageBranch, parent: Mark, offset: Circle) {
    this.key = node.url;
    this.id = node.id;
    this.label = name;
    this.parent = parent;
    this.#offset = offset;
  }

  get x(): number {
    return this.parent.x + this.#offset.x * this.parent.r;
  }

  get y(): number {
    return this.parent.y + this.#offset.y * this.parent.r;
  }

  get r(): number {
    return this.#offset.r * this.parent.r;
  }
}

/** Puts satellites in rings around a page, whose radius grows to hold them. */
export function putInOrbit(page: Mark, satellites: PageBranch[]): void {
  if (satellites.length === 0) return;
  const r = clamp(
    RADIUS.ofOne / satellites.length ** 0.4,
    RADIUS.least,
    page.isQuiet ? RADIUS.quiet : RADIUS.most,
  );
  const pitch = PITCH * r;
  const offsets: Circle[] = [];
  let orbit = page.r - r;
  while (offsets.length < satellites.length) {
    orbit += pitch;
    const seats = Math.floor((TAU * orbit) / pitch);
    for (let seat = 0; seat < seats && offsets.length < satellites.length; seat++)
      offsets.push({ ...polar({ x: 0, y: 0 }, FIRST_ANGLE + (seat * TAU) / seats, orbit), r });
  }
  const reach = orbit + r;
  page.core = page.r / reach;
  page.r = reach;
  page.satellites = satellites.map((satellite, at) => {
    const { x = 0, y = 0 } = offsets[at] ?? {};
    return new Satellite(satellite, page, { x: x / reach, y: y / reach, r: r / reach });
  });
}
