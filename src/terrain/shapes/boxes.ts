import { type Scale, toWorldX, toWorldY } from "../model/scale.ts";
import type { BoxShape } from "../shape.ts";

/** Takes the box's sides in units. */
export function toBox(
  scale: Scale,
  material: string,
  left: number,
  top: number,
  right: number,
  bottom: number,
): BoxShape {
  return {
    type: "box",
    material,
    x: toWorldX(scale, left),
    y: toWorldY(scale, scale.yUp ? bottom : top),
    width: (right - left) / scale.unitsPerMeter,
    height: (bottom - top) / scale.unitsPerMeter,
  };
}
