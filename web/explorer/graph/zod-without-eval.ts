import { config } from "zod";

// Otherwise zod tries to compile code as it makes a schema, which the Content-Security-Policy reports.
config({ jitless: true });
