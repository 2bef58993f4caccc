import { expect, test } from "vitest";
import { type CsvRecord, eachRecord } from "../../worker/model/csv/read.ts";

function recordsOf(text: string): CsvRecord[] {
  const records: CsvRecord[] = [];
  eachRecord(text, ",", (record) => records.push(record));
  return records;
}

test.each(["\n", "\r\n", "\r"])("each row of a long file with %j has the line on which it begins", (end) => {
  const rows = Array.from({ length: 2000 }, (_, at) => `${at},"é${end}b"${end}${end}`);
  const expected = rows.map((_, at) => ({ line: 3 + 3 * at, cells: [`${at}`, `é${end}b`] }));
  expect(recordsOf(`sep=,${end} , ${end}${rows.join("")}`)).toEqual(expected);
  expect(() => recordsOf(`${rows.join("")}last,"open`)).toThrow("Line 6001 has a quote that is not closed.");
});

test.each([49, 50, 51, 1000])("all %i rows are read, with or without a last line break", (count) => {
  const text = "a,b\n".repeat(count);
  expect([recordsOf(text).length, recordsOf(text.trim()).length]).toEqual([count, count]);
});
