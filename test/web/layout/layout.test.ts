import fc from "fast-check";
import { expect, test } from "vitest";
import { DragSimulation } from "../../../web/layout/forces/drag-simulation.ts";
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

test("a drag pushes pages aside and lets them back, brings followers, and ends", () => {
  const dot = (x, y) => ({ x, y, r: 5 });
  const [held, follower, passed, hit, far] = [dot(0, 0), dot(-20, 0), dot(100, 6), dot(203, 4), dot(900, 1)];
  const marks = [held, follower, passed, hit, far];
  const simulation = new DragSimulation(marks, held, [follower]);
  for (let x = 0; x <= 200; x += 20) {
    simulation.moveTo({ x, y: 0 });
    simulation.tick();
  }
  let ticks = 0;
  while (simulation.tick()) ticks++;

  expect(ticks).toBeLessThan(60);
  expect(held).toMatchObject({ x: 200, y: 0 });
  expect(follower.x).toBeCloseTo(180, 0);
  expect(passed.x).toBeCloseTo(100, 0);
  expect(far).toMatchObject({ x: 900, y: 1 });
  expect(overlaps({ marks })).toBe(0);
});
