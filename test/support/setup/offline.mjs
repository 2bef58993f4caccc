// Refuses every connection beyond loopback before it is made. Loaded by the tests, and by the
// command line when they run it, where a refusal also spoils the exit code.
import { Socket } from "node:net";

const LOOPBACK = /^((.+\.)?localhost|127\.\d+\.\d+\.\d+|::1)$/;
export const refused = [];

const connect = Socket.prototype.connect;
Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  const host = (typeof first === "object" ? first.host : second) ?? "localhost";
  if (typeof host !== "string" || LOOPBACK.test(host)) return connect.apply(this, args);
  refused.push(host);
  return this.destroy(new Error(`Tests may only connect to loopback, not ${host}`));
};

process.on("exit", () => {
  if (refused.length > 0) process.exitCode = 99;
});
