import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * Writes the type declarations of an entry file, and of every file that they import. Each file is
 * translated by itself, which needs no type check and is therefore quick.
 */
export async function writeDeclarations(entry, folder) {
  const { default: ts } = await import("typescript");
  const files = new Set([entry]);
  for (const fileName of files) {
    const { outputText } = ts.transpileDeclaration(readFileSync(fileName, "utf8"), { fileName });
    const target = join(folder, fileName.replace(/\.ts$/, ".d.ts"));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, outputText);
    for (const { fileName: imported } of ts.preProcessFile(outputText).importedFiles) {
      if (!imported.startsWith("."))
        throw new Error(`${fileName} needs the types of ${imported}, which users lack.`);
      files.add(join(dirname(fileName), imported));
    }
  }
}
