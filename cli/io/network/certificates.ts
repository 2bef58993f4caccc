import { readFileSync } from "node:fs";

const VARIABLES = ["SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS"];
const PEM = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/**
 * The usual authorities and those in the files that the environment names, in PEM.
 * Gives nothing if it names none, which leaves the runtime to its own.
 */
export function trustedCertificates(): string[] | undefined {
  const own = VARIABLES.flatMap(certificatesIn);
  if (own.length === 0) return undefined;
  return [...new Set([...process.getBuiltinModule("node:tls").rootCertificates, ...own])];
}

/** A variable that is left over from some other tool must not stop a crawl that has no need of it. */
function certificatesIn(variable: string): string[] {
  const file = process.env[variable];
  if (!file) return [];
  try {
    const found = readFileSync(file, "latin1").match(PEM);
    if (!found) process.emitWarning(`${variable} is ignored, since ${file} holds no certificate in PEM.`);
    return found ?? [];
  } catch {
    process.emitWarning(`${variable} is ignored, since ${file} cannot be read.`);
    return [];
  }
}
