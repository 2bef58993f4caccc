export type Severity = "error" | "warning" | "info";

export type FindingKind =
  | "broken"
  | "missing-anchor"
  | "unverified"
  | "orphan"
  | "soft-404"
  | "redirect-chain"
  | "moved"
  | "mixed-content"
  | "needs-scripts"
  | "truncated"
  | "trap"
  | "duplicate"
  | "sitemap"
  | "no-tls";

export interface Referrer {
  url: string;
  line: number;
  text: string;
  /** Its path from the working directory, when a folder or a list was checked. */
  file?: string;
}

export interface Finding {
  kind: FindingKind;
  severity: Severity;
  url: string;
  message: string;
  /** The address to link to instead, where that is certain. */
  fix?: string;
  /** The file at this URL, when a folder was checked. */
  file?: string;
  from: Referrer[];
}
