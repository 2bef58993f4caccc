import { deflateSync } from "node:zlib";

/** What draws these lines on a page, from the top. An empty line leaves a gap. */
export const drawn = (...lines: string[]): string =>
  `BT /F1 10 Tf 12 TL 50 750 Td ${lines.map((line) => `(${line}) Tj T*`).join(" ")} ET`;

/** A PDF with a page for each of the contents. `trailer` adds to its trailer. */
export function pdfOf(contents: string[], trailer = ""): Buffer {
  const font = "<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>";
  const kids = contents.map((_, at) => `${3 + 2 * at} 0 R`).join(" ");
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Kids[${kids}]/Count ${contents.length}>>`,
    ...contents.flatMap((content, at) => {
      const packed = deflateSync(content).toString("latin1");
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources${font}/Contents ${4 + 2 * at} 0 R>>`,
        `<</Filter/FlateDecode/Length ${packed.length}>>\nstream\n${packed}\nendstream`,
      ];
    }),
  ];
  let text = "%PDF-1.4\n";
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    index += `${String(text.length).padStart(10, "0")} 00000 n \n`;
    text += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R${trailer}>>\nstartxref\n${text.length}\n%%EOF\n`;
  return Buffer.from(text + index + end, "latin1");
}

/** The trailer of a PDF that the empty password does not open. */
export const LOCKED = `/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(${"o".repeat(32)})/U(${"u".repeat(32)})>>`;
