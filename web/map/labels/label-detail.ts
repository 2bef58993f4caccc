import type { Box } from "../../layout/geometry.ts";
import type { Transform } from "../camera/transform.ts";
import type { Detail } from "../scene/detail.ts";
import type { Measure } from "./font.ts";
import type { Label } from "./label.ts";
import type { LabelSpace } from "./label-space.ts";

export interface LabelDetail extends Detail {
  /** For a large map that is seen from afar. */
  labelSections?(transform: Transform, space: LabelSpace, measure: Measure): Label[];
}

/** What labels need of a large map's overview. `area` is in map units. */
export interface DetailSource {
  detailOf(area: Box, scale: number): LabelDetail;
}
