import { decode } from "../../../crawl/parse/text.ts";
import { Refusal } from "../../../model/problem.ts";

/** The text of a request's body, or of the first part of a form. */
export async function readUpload(request: Request): Promise<string> {
  const type = request.headers.get("content-type") ?? "";
  if (!type.startsWith("multipart/form-data")) return decode(await request.bytes(), type).text;
  const form = await request.formData().catch(() => {
    throw new Refusal(400, "The form cannot be read. Send the file itself, as curl's --data-binary does.");
  });
  const [part = ""] = form.values();
  return decode(await new Blob([part]).bytes(), typeof part === "string" ? "" : part.type).text;
}
