import type { Graph } from "../../worker/model/graph.ts";
import { Refusal } from "../../worker/model/problem.ts";
import { readGraph, refuseIfTooLarge } from "../../worker/model/read-graph.ts";
import type { Answer } from "../app/api.ts";

export async function openGraph(file: File): Promise<Answer<Graph>> {
  try {
    refuseIfTooLarge(file.size);
    return { value: readGraph(await textOf(file)) };
  } catch (error) {
    const detail =
      error instanceof Refusal ? error.message : "The browser could not read it. Is it a folder?";
    return { problem: { status: 400, title: `${file.name} could not be opened`, detail } };
  }
}

/** Unlike `file.text()`, this obeys a byte order mark: PowerShell's `>` saves UTF-16. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
