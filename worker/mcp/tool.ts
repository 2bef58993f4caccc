import type * as z from "zod";
import type { McpBackend, ToolCall } from "./backend.ts";

/** What every tool gives. All that a site wrote is under `fromSite`, and nowhere else. */
export interface ToolResult {
  summary: string;
  notes: string[];
  fromSite?: Record<string, unknown>;
  [field: string]: unknown;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  description: string;
  /** What it does to a job. Without this, it only reads. */
  effect?: "starts" | "ends";
  input: Input;
  output: z.ZodObject;
  run(input: z.output<Input>, call: ToolCall): Promise<ToolResult>;
}

export type ToolTable = (backend: McpBackend) => Tool[];

/** Gives `run` the type of the tool's own input. */
export function tool<Input extends z.ZodObject>(declaration: Tool<Input>): Tool {
  return declaration;
}
