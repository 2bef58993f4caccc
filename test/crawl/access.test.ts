import { expect, test } from "vitest";
import {
  echoOptions,
  hasSecrets,
  privilegedOptions,
  SECRET_OPTIONS,
} from "../../worker/crawl/options/access.ts";
import { FULL_CRAWL, optionsSchema } from "../../worker/crawl/options/options.ts";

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
