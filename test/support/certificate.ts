import { isIP } from "node:net";
import { generate } from "selfsigned";

/** A certificate for one name or address that signs itself, for a server's `tls`. */
export async function certificate({ expired = false, name = "127.0.0.1" } = {}) {
  const DAY = 86_400_000;
  const { private: key, cert } = await generate([{ name: "commonName", value: name }], {
    keyType: "ec",
    algorithm: "sha256",
    notBeforeDate: new Date(Date.now() - 2 * DAY),
    notAfterDate: new Date(Date.now() + (expired ? -DAY : DAY)),
    extensions: [
      { name: "subjectAltName", altNames: [isIP(name) ? { type: 7, ip: name } : { type: 2, value: name }] },
    ],
  });
  return { key, cert };
}
