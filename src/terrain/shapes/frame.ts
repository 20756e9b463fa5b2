import { type Box, boxAt, growBox, moveBox } from "../../geometry/box.ts";
import { movePoints, type Points, splitAtSides } from "../../geometry/ring.ts";
import { boxOfChunk, type Model, type Placed, type Sheet, sheetsNear } from "../model/model.ts";
import { shapedPiecesIn, trimPiece } from "../model/pieces.ts";

/** One chunk's workspace. Geometry in it is measured from the chunk's corner (x, y), which keeps numbers small. */
export interface Frame {
  readonly model: Model;
  readonly key: number;
  readonly x: number;
  readonly y: number;
  readonly chunk: Box;
  /** The chunk and the margin from which its ghost points come. */
  readonly window: Box;
  /** The window in the model's coordinates. */
  readonly view: Box;
  /** The sheets that may reach into it, the main one first. */
  readonly sheets: readonly Sheet[];
  /** Its pieces that do not go through the kernel. */
  readonly untrimmed: readonly Placed[];
  /** The same, with large ones trimmed to a little more than the view. */
  readonly shaped: readonly Placed[];
}

export function frameOf(model: Model, key: number, marginCells: 0 | 1): Frame {
  const { left, top, right, bottom } = boxOfChunk(model, key);
  const chunk = boxAt(0, 0, right - left, bottom - top);
  const window = growBox(chunk, marginCells * model.scale.cellWidth, marginCells * model.scale.cellHeight);
  const view = moveBox(window, left, top);
  const near = growBox(view, model.scale.hairline);
  const untrimmed = shapedPiecesIn(model, view);
  const shaped = untrimmed.map((placed) => trimPiece(placed, near));
  return { model, key, x: left, y: top, chunk, window, view, sheets: sheetsNear(model, view), untrimmed, shaped };
}

/** A placed piece's points in the frame. */
export function intoFrame(frame: Frame, placed: Placed, points: Points): Points {
  return movePoints(points, placed.x - frame.x, placed.y - frame.y);
}

export function splitAtFrame(frame: Frame, points: Points, closed: boolean): Points {
  return splitAtSides(points, closed, [frame.chunk, frame.window]);
}
