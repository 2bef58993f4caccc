import type { Graph } from "../../../worker/model/graph/graph.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import type { ApiResult } from "../../services/api.ts";

export async function openGraph(file: File): Promise<ApiResult<Graph>> {
  try {
    await import("./zod-without-eval.ts");
    const { readGraph, refuseIfTooLarge } = await import("../../../worker/model/graph/read-graph.ts");
    refuseIfTooLarge(file.size);
    return { value: readGraph(await textOf(file)) };
  } catch (error) {
    const detail =
      error instanceof Refusal
        ? error.message
        : "The browser could not read it. Check that it is a file, and that sitelume is within reach.";
    return { problem: { status: 400, title: `${file.name} could not be opened`, detail } };
  }
}

/** Unlike `file.text()`, a FileReader obeys a byte order mark. PowerShell's `>` writes files in UTF-16. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
