import type { Resource } from "../../../worker/model/graph/graph.ts";
import type { Verdict } from "../../../worker/model/store/verdict.ts";

export const TONES: Record<Verdict, string> = {
  ok: "ok",
  broken: "error",
  unverified: "warning",
  unchecked: "quiet",
};

const WITHOUT_STATUS: Record<Verdict, string> = {
  ok: "OK",
  broken: "Failed",
  unverified: "Unverified",
  unchecked: "Unchecked",
};

export function statusText({ status, verdict }: Pick<Resource, "status" | "verdict">): string {
  return status === null ? WITHOUT_STATUS[verdict] : String(status);
}
