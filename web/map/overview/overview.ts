import type { MapOverview } from "../render/picture.ts";
import type { Scene } from "../scene/scene.ts";
import { farDetailOf } from "./far-detail.ts";
import { labelFootprints } from "./footprint-labels.ts";
import { Footprints } from "./footprints.ts";
import { paintFootprints } from "./paint-footprints.ts";

export function overviewOf(scene: Scene): MapOverview {
  const footprints = new Footprints(scene);
  return {
    marksMoved: () => footprints.marksMoved(),
    detailOf(area, scale) {
      const detail = farDetailOf(footprints, area, scale);
      return {
        ...detail,
        speckCount: detail.specks.length,
        paintSections: (context) => paintFootprints(context, detail, footprints),
        labelSections: (...where) => labelFootprints(detail, ...where),
      };
    },
  };
}
