// Boxes, polygons and circles for what the main grid's rectangles do not cover. Those of one group never overlap.

import { addTo } from "../../core/lists.ts";
import {
  type Box,
  boxAround,
  boxesOverlap,
  boxHolds,
  cornersOf,
  growBox,
  moveBox,
  subtractBox,
} from "../../geometry/box.ts";
import { convexPieces, isUprightRectangle } from "../../geometry/convex.ts";
import { Link, loopsOf } from "../../geometry/link.ts";
import { OPEN, outlineOf, SEAM, WALL } from "../../geometry/outline.ts";
import type { Cutout } from "../../geometry/overlay.ts";
import { movePoints, type Points } from "../../geometry/ring.ts";
import { closeSlivers } from "../../geometry/slivers.ts";
import { ROUNDING } from "../../geometry/smooth.ts";
import { addAreas } from "../boundary/areas.ts";
import type { Patch } from "../boundary/run.ts";
import { Scene } from "../boundary/scene.ts";
import {
  DRAWN,
  DRAWN_SOLID,
  type Model,
  mayStayWhole,
  type Piece,
  PLAIN_SOLID,
  type Placed,
  SENSOR,
  SOLID,
} from "../model/model.ts";
import { boxOfPlaced, piecesIn } from "../model/pieces.ts";
import { toWorldPoints, toWorldX, toWorldY } from "../model/scale.ts";
import type { ObjectInfo, Shape } from "../shape.ts";
import { toBox } from "./boxes.ts";

/** Labels the cutouts that frame a range, and so close its outlines. */
const OUTSIDE = -1;

/** The filled shapes of the pieces with these traits in a range of cells. Sensor objects are not among them. */
export function fillRange(model: Model, cells: Box, traits: number, patches: readonly Patch[]): Shape[] {
  const newScene = (): Scene => new Scene(model, cells.left, cells.top, moveBox(cells, -cells.left, -cells.top));
  const { view, box: local, x, y } = newScene();
  const box = moveBox(local, x, y);
  const shapes: Shape[] = [];
  // All solids are one scene, under −1, since a filler may join two groups.
  const scenes = new Map<number, Placed[]>();
  for (const placed of piecesIn(model, view, traits)) {
    const { piece } = placed;
    if (isSensorObject(piece)) continue;
    if (!staysWhole(model, box, placed)) addTo(scenes, piece.traits === DRAWN_SOLID ? -1 : piece.material, placed);
    else if (holdsCentre(box, boxOfPlaced(placed))) shapes.push(...wholeShapes(model, [placed]));
  }
  if (patches.length > 0 && !scenes.has(-1)) scenes.set(-1, []);
  for (const [sensor, drawn] of [...scenes].sort(([a], [b]) => a - b)) {
    const scene = newScene();
    const isPlain = ({ traits: own, material }: Piece): boolean =>
      sensor < 0 ? own === PLAIN_SOLID : material === sensor && !(own & DRAWN);
    const own = sensor < 0 ? patches : [];
    addAreas(
      scene,
      drawn,
      isPlain,
      own.map(({ ring }) => boxAround(ring)),
    );
    for (const { ring, material } of own) scene.addPath(movePoints(ring, -x, -y), "convex", material);
    // A patch has rounded corners, so it may miss a slanted side.
    if (own.length > 0) scene.fillGaps(4 * ROUNDING);
    for (const shape of fillScene(scene)) shapes.push(shape);
  }
  return shapes;
}

/** A sensor object is never merged with another, and its shapes lead back to it. */
export function shapesOfSensor(model: Model, object: ObjectInfo): Shape[] {
  const byMaterial = new Map<number, Placed[]>();
  for (const placed of model.piecesOfObject.get(object) ?? []) {
    if (isSensorObject(placed.piece)) addTo(byMaterial, placed.piece.material, placed);
  }
  return [...byMaterial.values()]
    .flatMap((pieces) => wholeShapes(model, pieces))
    .map((shape) => ({ ...shape, object }));
}

export function isSensorObject({ traits, source }: Piece): boolean {
  return (traits & SENSOR) !== 0 && source.object !== undefined;
}

function fillScene(scene: Scene): Shape[] {
  const { model, box } = scene;
  const { roles, sheets } = model;
  const groups = [...new Set(scene.cutouts.map(({ label }) => roles[label].group))];
  const hasCells = sheets[0].aligned && scene.cutouts.some(({ grid }) => grid === 0);
  for (const band of subtractBox(growBox(box, 1), box)) scene.addPath(cornersOf(band), "convex", OUTSIDE, true);

  /** The material to fill one side with: that of the group's topmost piece, unless a rectangle covers the place. */
  const materialOf = (
    near: readonly Cutout[],
    side: "isBehind" | "isInFront",
    group: number,
  ): number | "taken" | "open" => {
    let material: number | undefined;
    for (const cutout of near) {
      if (!cutout[side] || (cutout.label !== OUTSIDE && roles[cutout.label].group !== group)) continue;
      if (cutout.label === OUTSIDE || (hasCells && cutout.grid === 0)) return "taken";
      material ??= cutout.label;
      if (!hasCells) break;
    }
    return material ?? "open";
  };
  const sideAgainst = (other: number | string): number => (other === "open" ? OPEN : other === "taken" ? WALL : SEAM);
  const links: Link[] = [];
  scene.trace((x0, y0, x1, y1, near) => {
    for (const group of groups) {
      const [behind, inFront] = [materialOf(near, "isBehind", group), materialOf(near, "isInFront", group)];
      if (behind === inFront) continue;
      if (typeof behind === "number") links.push(new Link(x0, y0, x1, y1, behind, sideAgainst(inFront)));
      if (typeof inFront === "number") links.push(new Link(x1, y1, x0, y0, inFront, sideAgainst(behind)));
    }
  });
  // Most ground needs no corner moved, and stays exact.
  const { shortestSide } = model.tolerances.polygon;
  const exact = splitAreas(model, links);
  const closed =
    exact.excess > 0
      ? splitAreas(model, closeSlivers(links, Math.min(shortestSide, model.tolerances.ramp / 4)))
      : exact;
  const { byMaterial } = closed.excess < exact.excess ? closed : exact;
  return [...byMaterial].flatMap(([material, rings]) => toShapes(model, material, rings, scene.x, scene.y));
}

/** Each network of the links is a material's area. */
function splitAreas(model: Model, links: readonly Link[]): { byMaterial: Map<number, Points[]>; excess: number } {
  const loops = new Map<number, Link[][]>();
  for (const loop of loopsOf(links)) addTo(loops, loop[0].network, loop);
  const byMaterial = new Map<number, Points[]>();
  let excess = 0;
  for (const [material, own] of loops) {
    const pieces = convexPieces(own, model.tolerances.polygon, model.kernel);
    byMaterial.set(material, pieces.rings);
    excess += pieces.excess;
  }
  return { byMaterial, excess };
}

/** Welding would turn a circle into polygons, and cut a piece at the range's border. A convex one that stands clear is spared. */
function staysWhole(model: Model, range: Box, placed: Placed): boolean {
  const { piece } = placed;
  const box = boxOfPlaced(placed);
  if (piece.isFull || piece.form !== "convex" || !mayStayWhole(model, box) || (!piece.isCircle && boxHolds(range, box)))
    return false;
  const isSolid = piece.traits === DRAWN_SOLID;
  const others = piecesIn(model, growBox(box, model.tolerances.hairline), isSolid ? SOLID : SENSOR);
  return (
    others.filter((other) => isSolid || (other.piece.material === piece.material && !isSensorObject(other.piece)))
      .length === 1
  );
}

function holdsCentre(range: Box, box: Box): boolean {
  const x = Math.floor((box.left + box.right) / 2);
  const y = Math.floor((box.top + box.bottom) / 2);
  return boxesOverlap(range, { left: x, top: y, right: x + 1, bottom: y + 1 });
}

/** Takes pieces of one material with one origin. */
function wholeShapes(model: Model, pieces: readonly Placed[]): Shape[] {
  const { scale, roles } = model;
  const [{ piece, x, y }] = pieces;
  if (pieces.length > 1 || !piece.isCircle) {
    const loops = outlineOf(
      pieces.map((placed) => placed.piece),
      "any",
    );
    const { rings } = convexPieces(loops, model.tolerances.polygon, model.kernel);
    return toShapes(model, piece.material, rings, x, y);
  }
  const { left, top, right, bottom } = boxOfPlaced(pieces[0]);
  const centre = { x: toWorldX(scale, (left + right) / 2), y: toWorldY(scale, (top + bottom) / 2) };
  return [
    {
      type: "circle",
      material: roles[piece.material].name,
      ...centre,
      radius: (right - left) / 2 / scale.unitsPerMeter,
    },
  ];
}

function toShapes({ scale, roles }: Model, index: number, rings: readonly Points[], x: number, y: number): Shape[] {
  const material = roles[index].name;
  return rings.map((ring) => {
    if (!isUprightRectangle(ring))
      return { type: "polygon", material, points: toWorldPoints(scale, [...ring], x, y, "winding") };
    const { left, top, right, bottom } = boxAround(ring);
    return toBox(scale, material, left + x, top + y, right + x, bottom + y);
  });
}
