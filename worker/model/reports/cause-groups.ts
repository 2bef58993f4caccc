export { type CauseGroup, groupByCause, headlineOf } from "../rules/cause-groups.ts";
