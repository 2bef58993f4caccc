// The packages' own entry points read these files from disk, which a Worker cannot do.
import affixes from "../../../../node_modules/dictionary-en/index.aff";
import american from "../../../../node_modules/dictionary-en/index.dic";
import british from "../../../../node_modules/dictionary-en-gb/index.dic";
import { Dictionary } from "./dictionary.ts";

/** Both spellings, which have the same affixes. Import this only when there is text to check. */
export const english = new Dictionary(affixes, american, british);
