import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const CATALOGUE = new URL("../../worker/durable/catalogue/", import.meta.url);
const WRITE = /(?:\bINTO |\bUPDATE |\bDELETE FROM |\.(?:insert|update)\(\s*")([a-z_]+)/g;
const read = (file) => readFileSync(new URL(file, CATALOGUE), "utf8");

test("each table of the catalogue is written only by the folder that schema.ts names", () => {
  const stated = [...read("schema.ts").matchAll(/^ \* {3}([\w-]+)\/ +(.+)$/gm)].flatMap(
    ([, folder, tables]) => tables.split(", ").map((table) => `${folder} writes ${table}`),
  );
  const found = readdirSync(CATALOGUE, { recursive: true })
    .filter((file) => file.endsWith(".ts") && file !== "backup.ts")
    .flatMap((file) =>
      [...read(file).matchAll(WRITE)].map(([, table]) => `${file.split(/[\\/]/)[0]} writes ${table}`),
    );
  expect(stated.length).toBeGreaterThan(15);
  expect(new Set(found)).toEqual(new Set(stated));
});
