import type { Books } from "./books.ts";
import type { Turn } from "./queue.ts";

/** A scan's job, as it names itself when it reports. */
export interface Sender {
  scan: number;
  job: string;
}

/** Nothing if the scan has ended or begun again, so that a late or repeated report changes nothing. */
export function turnFor(books: Books, { scan, job }: Sender): Turn | undefined {
  return books.first(
    "SELECT q.* FROM queue q JOIN scans c ON c.id = q.scan WHERE q.scan = ? AND job = ?",
    scan,
    job,
  );
}
