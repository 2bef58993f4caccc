import { generate } from "selfsigned";

/** A certificate for 127.0.0.1 that signs itself, for a server's `tls`. */
export async function certificate({ expired = false } = {}) {
  const DAY = 86_400_000;
  const { private: key, cert } = await generate([{ name: "commonName", value: "127.0.0.1" }], {
    keyType: "ec",
    algorithm: "sha256",
    notBeforeDate: new Date(Date.now() - 2 * DAY),
    notAfterDate: new Date(Date.now() + (expired ? -DAY : DAY)),
    extensions: [{ name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] }],
  });
  return { key, cert };
}
