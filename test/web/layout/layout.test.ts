import fc from "fast-check";
import { expect, test } from "vitest";
import { DragSimulation } from "../../../web/layout/drag-simulation.ts";
import { boundsOfMarks } from "../../../web/map/scene/scene.ts";
import { anySite } from "../../support/graphs/any-site.ts";
import { crossings, laidOut, overlaps } from "../../support/graphs/map-faults.ts";
import { blog, chain, graphOf, manual, SHAPES } from "../../support/graphs/site-shapes.ts";

const faultsOf = (scene) => ({ overlaps: overlaps(scene), crossings: crossings(scene) });
const NONE = { overlaps: 0, crossings: 0 };

test("the judges see an overlap and a crossing", () => {
  const [a, b] = [
    { x: 0, y: 0, r: 2 },
    { x: 3, y: 0, r: 2 },
  ];
  const marks = [a, b, { x: 30, y: 30, r: 1, parent: a }, { x: -30, y: 30, r: 1, parent: b }];
  expect(faultsOf({ marks })).toEqual({ overlaps: 1, crossings: 1 });
});

const CASES = Object.keys(SHAPES).flatMap((name) => [1, 30, 300, 1200].map((pages) => [name, pages]));
test.each(CASES)("the first pages of a %s neither overlap nor cross, at %i", (name, pages) => {
  expect(faultsOf(laidOut(graphOf(SHAPES[name](1200), pages)))).toEqual(NONE);
});

test("no site's pages overlap or cross, however they are sized", () => {
  fc.assert(
    fc.property(anySite, fc.constantFrom("bytes", "inbound"), (graph, sizeBy) => {
      expect(faultsOf(laidOut(graph, { sizeBy }))).toEqual(NONE);
    }),
  );
});

test("the same graph gives the same picture, whatever was laid out before", () => {
  const places = () => laidOut(graphOf(blog(300))).marks.map(({ key, x, y }) => [key, x, y]);
  const first = places();
  laidOut(graphOf(manual(200)));
  expect(places()).toEqual(first);
});

test.each([
  ["a 200-page list", () => blog(2000, { tags: 0, months: 0 })],
  ["a chain of 5,000", () => chain(5000)],
  ["a manual", () => manual(2000)],
])("%s is compact: its pages cover over a fiftieth of the map", (_, site) => {
  const { marks } = laidOut(graphOf(site()));
  const { left, top, right, bottom } = boundsOfMarks(marks);
  const covered = marks.reduce((sum, { r }) => sum + Math.PI * r * r, 0);
  expect(covered / Math.max(right - left, bottom - top) ** 2).toBeGreaterThan(0.02);
});

/** Drags a mark in 20 ticks, and returns how many more the map needs to come to rest. */
function drag({ marks }, held, dx, dy) {
  const simulation = new DragSimulation(marks, [held]);
  for (let step = 1; step <= 20; step++) {
    simulation.moveBy({ x: (dx * step) / 20, y: (dy * step) / 20 });
    simulation.tick();
  }
  let ticks = 0;
  while (simulation.tick()) ticks++;
  return ticks;
}

test.each(["manual", "shop", "blog"])("drags into the thick of a %s end soon, with no overlap", (shape) => {
  const scene = laidOut(graphOf(SHAPES[shape](400), 400));
  const hubs = scene.marks.filter(({ children }) => children.length > 0);
  const leaves = scene.marks.filter(({ children }) => children.length === 0);
  for (const [turn, held] of [hubs[1], leaves[5], hubs.at(-1), leaves.at(-1), hubs[2], hubs[0]].entries()) {
    const { x, y } = leaves[20 * turn + 7];
    expect(drag(scene, held, x - held.x, y - held.y)).toBeLessThanOrEqual(72);
    expect(held).toMatchObject({ x: expect.closeTo(x), y: expect.closeTo(y) });
    expect(overlaps(scene)).toBe(0);
  }
});

test("a drag lets the pages that it passes back, and leaves far ones alone", () => {
  const root = { x: 0, y: 900, r: 5, parent: null, children: [], disc: { x: 0, y: 900, r: 0 } };
  const dot = (x, y, parent) => {
    const mark = { x, y, r: 5, parent, children: [], disc: { x, y, r: 0 } };
    parent.children.push(mark);
    return mark;
  };
  const [held, passed, far] = [dot(0, 0, root), dot(100, 6, root), dot(900, 1, root)];
  const [follower, hit] = [dot(-20, 0, held), dot(203, 4, root)];
  const marks = [root, held, passed, far, follower, hit];

  expect(drag({ marks }, held, 200, 0)).toBeLessThan(60);
  expect(held).toMatchObject({ x: 200, y: 0 });
  expect(follower.x).toBeCloseTo(180, 0);
  expect(passed.x).toBeCloseTo(100, 0);
  expect(far).toMatchObject({ x: 900, y: 1 });
  expect(overlaps({ marks })).toBe(0);
});

test("a huge branch moves as one piece", () => {
  const { marks } = laidOut(graphOf(manual(5200), 5200));
  const { x } = marks.at(-1);
  new DragSimulation(marks, [marks[0]]).moveBy({ x: 50, y: 0 });
  expect(marks.at(-1).x).toBeCloseTo(x + 50);
});
