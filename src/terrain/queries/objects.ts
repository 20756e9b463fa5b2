// A map's objects in world units, whether or not they collide.

import { boxAround } from "../../geometry/box.ts";
import type { Scale } from "../model/scale.ts";
import type { ObjectInfo } from "../shape.ts";
import type { Figure, MapObject, ObjectLayer } from "../tile-map.ts";

export interface WorldObject extends ObjectInfo {
  /** The layer's path. */
  readonly layer: string;
  readonly level?: string;
  /** The centre and size of its upright bounds. A point has no size. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Where the editor anchors it: a rectangle's top-left corner, or an entity's pivot. */
  readonly anchor: { readonly x: number; readonly y: number };
}

/** Those whose class or name is `wanted`, in any letter case. With none given, all. */
export function findObjects(layers: readonly ObjectLayer[], scale: Scale, wanted: string | undefined): WorldObject[] {
  const fold = (name: string): string => name.normalize().trim().toLowerCase();
  const isWanted = (object: MapObject): boolean =>
    !object.unreadable &&
    (wanted === undefined || fold(object.class) === fold(wanted) || fold(object.name) === fold(wanted));
  const metersPerPixel = scale.unitsPerPixel / scale.unitsPerMeter;
  return layers.flatMap(({ path, level, objects }) =>
    objects.filter(isWanted).map((object) => {
      const { id, name, properties, figures, x, y } = object;
      const { left, top, right, bottom } = boxAround(figures.length > 0 ? figures.flatMap(extremesOf) : [x, y]);
      return {
        ...{ id, name, class: object.class, properties, layer: path, level },
        ...pixelToWorld(scale, (left + right) / 2, (top + bottom) / 2),
        width: (right - left) * metersPerPixel,
        height: (bottom - top) * metersPerPixel,
        anchor: pixelToWorld(scale, x, y),
      };
    }),
  );
}

export function pixelToWorld(scale: Scale, x: number, y: number): { x: number; y: number } {
  const pixelsPerMeter = scale.unitsPerMeter / scale.unitsPerPixel;
  return { x: scale.worldX + x / pixelsPerMeter, y: scale.worldY + (scale.yUp ? -y : y) / pixelsPerMeter };
}

function extremesOf(figure: Figure): readonly number[] {
  if (figure.type !== "round") return figure.points;
  const [a, b, c, d, x, y] = figure.transform;
  const [reachX, reachY] = figure.reach ?? [0, 0];
  const [across, down] = [Math.hypot(a, c) + Math.abs(reachX), Math.hypot(b, d) + Math.abs(reachY)];
  return [x - across, y - down, x + across, y + down];
}
