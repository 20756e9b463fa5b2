// How a layer lies: whether it fills the map, could be stood on, or lies on other layers. Points are in map pixels.

import { boxAround, boxAt, centreOfBox, holdsCell, squareAround } from "../geometry/box.ts";
import { BoxTree } from "../geometry/box-tree.ts";
import { boxOfCells, cellAt, cellCentre, cellOutline, isOrthogonal } from "../geometry/lattice.ts";
import type { Point } from "../geometry/point.ts";
import type { Survey } from "./survey.ts";
import type { Thing } from "./things.ts";

/** A map of fewer rows is too small to show how a layer lies. */
const MIN_ROWS = 4;

export function isEmpty({ hasCells, blocks, things }: Survey): boolean {
  for (const { values } of blocks()) for (let at = 0; at < values.length; at++) if (values[at]) return false;
  return hasCells || things().length === 0;
}

/** Whether every cell has a tile, as in a backdrop or a floor seen from above. */
export function isFull({ hasCells, blocks }: Survey): boolean {
  return hasCells && blocks().every(({ values, height }) => height >= MIN_ROWS && !values.includes(0));
}

/** Whether any tile, or any with this value, could be stood on in a side view: it has an empty cell above it. */
export function hasTop({ blocks }: Survey, value?: number): boolean {
  return blocks().some(({ values, width, height, lattice }) => {
    for (let at = width; at < values.length; at++)
      if (values[at] && !values[at - width] && values[at] === (value ?? values[at])) return isOrthogonal(lattice);
    return height < MIN_ROWS;
  });
}

/** Whether the middle of any of its objects or tiles, or of `only` these tiles, lies on one of `others`, or on none. */
export function lies(one: Survey, how: "on" | "off", others: readonly Survey[], only?: readonly Thing[]): boolean {
  const valueAt = lookUpIn(others);
  const liesSo = (point: Point): boolean => valueAt(point) > 0 === (how === "on");
  const wanted = only && new Set(only.map(({ tile }) => tile?.value));
  for (const { values, column, row, width, lattice } of one.blocks())
    for (let at = 0; at < values.length; at++) {
      if (!values[at] || wanted?.has(values[at]) === false) continue;
      if (liesSo(cellCentre(lattice, column + (at % width), row + Math.floor(at / width)))) return true;
    }
  return one.boxes().map(centreOfBox).some(liesSo);
}

/** The values of the cells of `one` that the objects of `all` stand on, with 0 for the open. */
export function valuesStoodOn(one: Survey, all: readonly Survey[]): Set<number | undefined> {
  return new Set(all.flatMap(({ boxes }) => boxes().map(centreOfBox)).map(lookUpIn([one])));
}

/** Gives the value of a cell of `layers` at a point or, within the bounds of an object, 1. It is 0 where there is none. */
function lookUpIn(layers: readonly Survey[]): (point: Point) => number {
  const ofBlocks = layers
    .flatMap(({ blocks }) => blocks())
    .map(({ values, lattice, column: left, row: top, width, height }) => {
      const range = boxAt(left, top, width, height);
      const item = (x: number, y: number): number => {
        const { column, row } = cellAt(lattice, x, y);
        return holdsCell(range, column, row) ? values[(row - top) * width + column - left] : 0;
      };
      return { box: boxOfCells(lattice, range, boxAround(cellOutline(lattice))), item };
    });
  const areas = new BoxTree(
    ofBlocks.concat(layers.flatMap(({ boxes }) => boxes().map((box) => ({ box, item: () => 1 })))),
  );
  return ({ x, y }) => areas.search(squareAround(x, y, 0.5)).reduce((value, inArea) => value || inArea(x, y), 0);
}
