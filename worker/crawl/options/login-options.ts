import * as z from "zod";
import { flag, repeated } from "./values.ts";

const text = z.string("must be text").max(8192, "must be at most 8,192 characters").optional();

/** The part of the options' schema that says how to log in. A graph echoes none of it. */
export const LOGIN_OPTIONS = {
  loginUrl: text.meta({ value: "url", description: "log in first, by requesting this address" }),
  loginForm: text.meta({ value: "url", description: "log in first, by filling in this page's form" }),
  loginAcs: flag.optional().meta({ description: "log in first, as the ArsDigita Community System expects" }),
  loginUser: text.meta({ value: "name", description: "the user name or email address to log in with" }),
  loginPassword: text.meta({ value: "password", description: "the password to log in with" }),
  loginField: repeated(z.string().regex(/^[^=]+=/, "must look like name=value")).meta({
    value: "name=value",
    description: "another value for the login form",
  }),
  loginCheck: text.meta({ value: "text", description: "text that the page after a successful login holds" }),
};

export type LoginOptions = z.output<z.ZodObject<typeof LOGIN_OPTIONS>>;

export function logsIn({ loginUrl, loginForm, loginAcs }: LoginOptions): boolean {
  return Boolean(loginUrl || loginForm || loginAcs);
}
