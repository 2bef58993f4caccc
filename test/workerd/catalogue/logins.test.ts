import { expect, test } from "vitest";
import { CatalogueDb } from "../../../worker/durable/catalogue/db.ts";
import { OPERATIONS } from "../../../worker/durable/catalogue/operations.ts";
import { CATALOGUE_SCHEMA } from "../../../worker/durable/catalogue/schema.ts";
import { migrate } from "../../../worker/durable/migrate.ts";
import { encrypt } from "../../../worker/durable/secret-store.ts";
import { settingsSchema } from "../../../worker/durable/settings.ts";
import { withStorage } from "../storage.ts";
import { DAY, HOUR, inWorld } from "./world.ts";

const KEYED = { SITELUME_SECRETS_KEY: "key" };
const DEAD = "https://a.test/dead";
const PRIVATE = "https://a.test/private";

const link = (world, site) => world.list("listFindings", { site })[0];
const types = (world) => world.alerts().map(({ type }) => type);
const secrets = ({ db }) => db.number("SELECT count(*) FROM secrets");
const at = (url) => ({ url: { url, schemeGiven: true } });

async function login({ db }) {
  const secret = await encrypt(db.settings, crypto.randomUUID(), { header: ["X-Key: sesame"] });
  return { login: { options: ["header"], secret } };
}

/** A scanned site with a login, and one page that a stranger gets a 404 for. */
async function members(world, broken, fields = {}) {
  world.statuses[PRIVATE] = 200;
  world.beforeConcluding = (sender) =>
    world.ask("confirmLogin", sender, [{ url: PRIVATE, shut: { status: 404 } }]);
  const id = world.add("a.test", { broken }, { ...fields, ...(await login(world)) });
  await world.scan(id);
  return id;
}

test("a login that expires confirms no link in a week, and its rechecks go on with the next login", () =>
  inWorld(KEYED, async (world) => {
    const id = await members(world, [DEAD]);
    await world.pass(3 * HOUR);
    world.statuses[PRIVATE] = 404;
    await world.pass(7 * DAY);
    expect([link(world, id), types(world)]).toMatchObject([{ state: "suspect", history: { length: 3 } }, []]);
    expect(world.requests.filter(({ url }) => url === DEAD).at(-1).at).toBeLessThan(world.now - 6 * DAY);

    world.statuses[PRIVATE] = 200;
    world.ask("editSite", id, await login(world));
    await world.pass(DAY);
    expect([link(world, id).state, types(world)]).toEqual(["confirmed", ["links.confirmed"]]);
  }));

test("rechecks send a login only to its origin, and share no answer with a site that has none", () =>
  inWorld(KEYED, async (world) => {
    const stranger = world.add("b.test", { broken: ["https://c.test/dead"] });
    await world.scan(stranger);
    await members(world, [DEAD, "https://c.test/dead"]);
    await world.pass(2 * HOUR);
    const keyed = world.requests.filter(({ headers }) => headers["x-key"]);
    expect(new Set(keyed.map(({ url }) => new URL(url).host))).toEqual(new Set(["a.test"]));
    const due = world.requests.filter(({ url }) => url === "https://c.test/dead").map(({ at }) => at);
    expect(new Set(due).size).toBe(2);
  }));

test("a recheck that is logged in asks for no link that acts", () =>
  inWorld(KEYED, async (world) => {
    const acting = ["https://a.test/account/sign-out", "https://a.test/posts/7/delete"];
    await members(world, [DEAD, ...acting]);
    await world.pass(2 * DAY);
    expect(world.requests.filter(({ url }) => acting.includes(url))).toEqual([]);
    expect(world.alerts()).toMatchObject([{ links: [{ url: DEAD }] }]);
  }));

test("a site without its login is tried again in an hour, alerted once, and keeps its grades", () =>
  inWorld(KEYED, async (world) => {
    const id = await members(world, [], { every: "7d" });
    world.web["www.a.test"] = {};
    expect(world.ask("editSite", id, at("https://www.a.test/")).login.state).toBe("missing");
    await world.pass(7 * DAY + HOUR / 2);
    expect([world.scans(id).at(-1).state, types(world)]).toEqual(["failed", []]);
    await world.pass(HOUR);
    expect(types(world)).toEqual(["login.failed"]);
    await world.pass(30 * DAY);
    expect([types(world), world.ask("getSite", id).score, secrets(world)]).toEqual([
      ["login.failed"],
      100,
      0,
    ]);
  }));

test.each([
  ["http://a.test/", "https://a.test/", "stored"],
  ["https://a.test/", "https://a.test/docs/", "stored"],
  ["https://a.test/", "http://a.test/", "missing"],
  ["https://a.test/", "https://a.test:8443/", undefined],
  ["https://a.test/", "https://a.test.b.test/", undefined],
])("the login of %s, moved to %s, is %s", (from, to, state) =>
  inWorld(KEYED, async (world) => {
    const { id } = world.ask("addSite", { ...at(from), ...(await login(world)) });
    expect(world.ask("editSite", id, at(to)).login?.state).toBe(state);
    expect(secrets(world)).toBe(Number(state === "stored"));
  }),
);

test("no secret is left when a login is replaced or taken off, or its site is deleted", () =>
  inWorld(KEYED, async (world) => {
    const [one, other] = [
      world.add("a.test", {}, await login(world)),
      world.add("b.test", {}, await login(world)),
    ];
    world.ask("editSite", one, await login(world));
    expect(secrets(world)).toBe(2);
    world.ask("editSite", one, { login: null });
    world.ask("removeSite", other);
    expect(secrets(world)).toBe(0);
  }));

test("a site from before there were logins has none, and can be given one", () =>
  withStorage(async (storage) => {
    migrate(
      storage,
      CATALOGUE_SCHEMA.slice(
        0,
        CATALOGUE_SCHEMA.findIndex((step) => step.includes("logins")),
      ),
    );
    storage.sql.exec(`INSERT INTO sites (key, url, guessed, name, tags, profile, reach, options, archived, words, createdAt)
      VALUES ('a.test', 'https://a.test/', 0, 'A', '[]', 'default', 'global', '{}', 0, 'a', 0)`);
    migrate(storage, CATALOGUE_SCHEMA);
    const db = new CatalogueDb(storage, settingsSchema.parse(KEYED), Date.now);
    expect(OPERATIONS.getSite(db, 1).login).toBeNull();
    expect(OPERATIONS.editSite(db, 1, await login({ db })).login.state).toBe("stored");
  }));
