// Where Phaser's WebGL renderer draws a tile. Unlike Tiled, it hangs the image from the top-left of its cell's box,
// subtracts the tileset's offset, and starts every layout with the first cell at the layer's origin.

import type { Lattice } from "../../geometry/lattice.ts";
import type { Figure, MapObject, Transform } from "../../rules/tile-map.ts";
import { Fields, invalidMap } from "../fields.ts";
import type { Extent } from "../limits.ts";
import { FLIP_X, FLIP_Y, SWAP_AXES } from "../tile-layer.ts";
import { flipAboutCentre, TURN_120 } from "../tiled/placement.ts";
import { type Projection, readProjection } from "../tiled/projection.ts";
import { boxFigure } from "../tiled/shapes.ts";
import { slantedLayout } from "../tiled/slanted.ts";
import type { TileDefinition } from "../tiled/tileset.ts";
import { inSequence, scaling, transformFigure, transformPoints, translation } from "../tiled/transform.ts";
import { type LayerData, ORIENTATIONS, type PhaserTile, type TilemapLayer } from "./types.ts";

export interface View {
  readonly projection: Projection;
  /** Before the layer's scale. */
  readonly cell: Extent;
  readonly scale: readonly [x: number, y: number];
  readonly lattice: Lattice;
}

/** `cell` is the map's: Phaser draws a layer of larger tiles on the same grid. */
export function viewOf(data: LayerData, cell: Extent, place: string): View {
  const { x, y } = data.tilemapLayer ?? data;
  const { scaleX, scaleY } = data.tilemapLayer ?? { scaleX: 1, scaleY: 1 };
  if (!(scaleX > 0 && scaleY > 0)) throw invalidMap(place, `its scale must be above 0, not ${scaleX} by ${scaleY}`);
  const orientation = ORIENTATIONS[data.orientation];
  // Tiled rounds half a cell down and Phaser does not, so the layout is made at twice the size.
  const doubled = {
    orientation,
    height: 1,
    tilewidth: 2 * cell.width,
    tileheight: 2 * cell.height,
    // Phaser staggers the odd rows of a staggered map, whatever the file says.
    ...(orientation === "hexagonal" && {
      hexsidelength: 2 * data.hexSideLength,
      staggeraxis: data.staggerAxis,
      staggerindex: data.staggerIndex,
    }),
  };
  const projection = readProjection(new Fields(doubled, place), { slantedLayout });

  const { columnStep, rowStep, stagger } = projection.lattice;
  const toPixels = (points: readonly number[]) =>
    transformPoints(points, scaling(scaleX / 2, scaleY / 2)) as [number, number];
  const [shiftX, shiftY] = toPixels(stagger?.axis === "x" ? [0, stagger.shift] : [stagger?.shift ?? 0, 0]);
  const back = stagger?.parity === 0 ? 1 : 0;
  const lattice: Lattice = {
    x: x + (projection.lattice.x * scaleX) / 2 - back * shiftX,
    y: y - back * shiftY,
    columnStep: toPixels(columnStep),
    rowStep: toPixels(rowStep),
    stagger: stagger && { ...stagger, shift: shiftX + shiftY, outline: toPixels(stagger.outline) },
  };
  return { projection, cell, scale: [scaleX, scaleY], lattice };
}

/** From the file's pixels to the game's, for a layer that the game has moved or scaled. */
export function transformOf({ x, y, scaleX, scaleY, layer }: TilemapLayer): Transform {
  return inSequence(translation(-layer.x, -layer.y), scaling(scaleX, scaleY), translation(x, y));
}

export function transformObject(object: MapObject, transform: Transform): MapObject {
  const [x, y] = transformPoints([object.x, object.y], transform);
  const figures = object.figures.map((figure) => transformFigure(figure, transform));
  return { ...object, x, y, width: object.width * transform[0], height: object.height * transform[3], figures };
}

/** Tiled's flip bits for a tile's flips and rotation, which is rounded to the turns that the cell's shape allows. */
export function flipBitsOf({ rotation, flipX, flipY }: PhaserTile, { projection }: View): number {
  const mirror = (flipX ? FLIP_X : 0) | (flipY ? FLIP_Y : 0);
  if (rotation === 0) return mirror;
  const steps = projection.orientation === "hexagonal" ? 6 : 4;
  const turns = ((Math.round((rotation * steps) / (2 * Math.PI)) % steps) + steps) % steps;
  const halfTurn = turns >= steps / 2 ? FLIP_X | FLIP_Y : 0;
  if (steps === 6) return (mirror ^ halfTurn) | [0, SWAP_AXES, TURN_120][turns % 3];
  // A quarter turn swaps the axes and then flips x. Flips that came before it change places.
  const quarterTurn = SWAP_AXES | (flipY ? 0 : FLIP_X) | (flipX ? FLIP_Y : 0);
  return (turns % 2 === 1 ? quarterTurn : mirror) ^ halfTurn;
}

/**
 * A tile's shapes on its image, from its cell's origin. On a layer that collides as a whole, a tile without shapes
 * whose image is not on its cell gets one: the image's box, or on a slanted layout the cell at the foot of the image.
 */
export function figuresOf(tile: TileDefinition, flips: number, view: View, isWhole: boolean): Figure[] {
  const { projection, cell, scale, lattice } = view;
  const { width, height } = tile.size;
  const [offsetX, offsetY] = tile.tileset.offset;
  const isOnCell = width === cell.width && height === cell.height && offsetX === 0 && offsetY === 0;
  if (tile.figures.length === 0 && (isOnCell || !isWhole)) return [];

  if (tile.figures.length === 0 && projection.orientation !== "orthogonal") {
    const [[ax, ay], [bx, by]] = [lattice.columnStep, lattice.rowStep];
    const points = lattice.stagger?.outline ?? [0, 0, ax, ay, ax + bx, ay + by, bx, by];
    return [
      transformFigure({ type: "polygon", points }, translation(-offsetX, (height - cell.height) * scale[1] - offsetY)),
    ];
  }
  const transform = inSequence(
    translation(-width / 2, -height / 2),
    scaling(...scale),
    flipAboutCentre(flips, projection.orientation),
    // The projection's anchor is at twice the size.
    translation(((width + projection.imageAnchor[0]) / 2) * scale[0] - offsetX, (height / 2) * scale[1] - offsetY),
  );
  return (tile.figures.length > 0 ? tile.figures : [boxFigure(tile.size)]).map((figure) =>
    transformFigure(figure, transform),
  );
}
