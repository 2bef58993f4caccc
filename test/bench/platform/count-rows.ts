// The built Worker, with the rows that its Durable Objects write counted. A request for /rows gives the count.
import * as worker from "../../../dist/worker/index.js";

let rows = 0;

function counting(DurableClass) {
  return class extends DurableClass {
    constructor(context, env) {
      const { storage } = context;
      const [exec, setAlarm] = [storage.sql.exec.bind(storage.sql), storage.setAlarm.bind(storage)];
      storage.sql.exec = (...values) => {
        const cursor = exec(...values);
        rows += cursor.rowsWritten;
        return cursor;
      };
      storage.setAlarm = (time) => {
        rows++;
        return setAlarm(time);
      };
      super(context, env);
    }
  };
}

export * from "../../../dist/worker/index.js";
export const [CrawlJob, Scan, Catalogue] = [worker.CrawlJob, worker.Scan, worker.Catalogue].map(counting);
export default {
  fetch: (request, ...values) =>
    request.url.endsWith("/rows") ? Response.json(rows) : worker.default.fetch(request, ...values),
};
