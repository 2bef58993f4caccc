import { expect, test } from "vitest";
import {
  echoOptions,
  hasSecrets,
  privilegedOptions,
  SECRET_OPTIONS,
} from "../../../worker/crawl/options/access.ts";
import { FULL_CRAWL, optionsSchema } from "../../../worker/crawl/options/options.ts";

const schema = optionsSchema(FULL_CRAWL);

test("an option that declares no access is a secret", () => {
  const undeclared = Object.keys(schema.shape).filter((name) => !schema.shape[name].meta().access);
  expect(SECRET_OPTIONS).toEqual(undeclared);
  expect(SECRET_OPTIONS).toEqual(
    expect.arrayContaining(["header", "cookie", "auth", "loginUrl", "loginPassword", "loginField"]),
  );
});

test.each(SECRET_OPTIONS)("%s needs the owner, and is never echoed", (name) => {
  const options = schema.parse({ [name]: name === "loginAcs" ? true : "a: b=c" });
  expect([privilegedOptions(options), hasSecrets(options)]).toEqual([[name], true]);
  expect(echoOptions(options)).toEqual(echoOptions(schema.parse({})));
});

test("the owner's options are echoed, and anyone's need no token", () => {
  const owners = schema.parse({ robots: false, userAgent: "Me" });
  expect([privilegedOptions(owners), hasSecrets(owners)]).toEqual([["robots", "userAgent"], false]);
  expect(echoOptions(owners)).toMatchObject({ robots: false, userAgent: "Me" });
  expect(
    privilegedOptions(schema.parse({ sitemap: false, rules: "links", exclude: "x", loginAcs: false })),
  ).toEqual([]);
});

test("a password in the addresses of a remap is not echoed", () => {
  const remap = [
    "https://me:se=cret@old.test/a=http://you:p@ss@new.test:3000",
    "https://a.test/@me=https://b.test/@me",
  ];
  expect(echoOptions(schema.parse({ remap })).remap).toEqual([
    "https://old.test/a=http://new.test:3000",
    remap[1],
  ]);
});
