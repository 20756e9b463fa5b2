// The parts of faces that can be walked on.

import { boxAround, growBox, squareAround } from "../../geometry/box.ts";
import { distanceToPath, lengthOf } from "../../geometry/ring.ts";
import { ROUNDING } from "../../geometry/smooth.ts";
import { LINE, SOLID } from "../model/model.ts";
import type { Face, Faces, Floor } from "./faces.ts";

export class Floors {
  /** The greatest rise over run of a floor. */
  readonly steepest: number;
  readonly #faces: Faces;

  constructor(faces: Faces, maxSlopeDegrees: number) {
    this.#faces = faces;
    // A hair more, so that a limit of 45 degrees admits a slope of 45.
    this.steepest = Math.tan((maxSlopeDegrees * Math.PI) / 180) + 1e-4;
  }

  of(face: Face): readonly Floor[] {
    if (face.floorsVersion !== this.#faces.version) {
      face.floors = face.x1 > face.x0 && !this.#isSteep(face) ? this.#cut(face) : [];
      face.floorsVersion = this.#faces.version;
    }
    return face.floors as Floor[];
  }

  /** Whether a solid line too steep to walk rises from a point, or through it. */
  isFenced(x: number, y: number): boolean {
    const { traits, tolerances } = this.#faces.model;
    const reach = tolerances.hairline;
    const rises = (line: Face): boolean =>
      this.#isSteep(line) &&
      line.y1 < y - reach &&
      distanceToPath([line.x0, line.y0, line.x1, line.y1], false, x, y) < reach;
    return (traits & LINE) !== 0 && this.#faces.near(squareAround(x, y, reach), LINE).some(rises);
  }

  #isSteep({ x0, y0, x1, y1 }: Face): boolean {
    return Math.abs(y1 - y0) > Math.abs(x1 - x0) * this.steepest + ROUNDING;
  }

  /** Cuts a face where a fence stands on it. Of a line or a one-way top, only what is clear of the solids is left. */
  #cut(face: Face): Floor[] {
    const faces = this.#faces;
    const { x0, y0, x1, y1, traits } = face;
    if (traits === SOLID && !(faces.model.traits & LINE)) return [{ x0, y0, x1, y1, span: undefined }];
    const { hairline } = faces.model.tolerances;
    const [dx, dy] = [x1 - x0, y1 - y0];
    const stops = [x0, x1];
    for (const other of faces.near(
      growBox(boxAround([x0, y0, x1, y1]), hairline),
      traits === SOLID ? LINE : LINE | SOLID,
    )) {
      if (other.traits === LINE && !this.#isSteep(other)) continue;
      const from = dy * (other.x0 - x0) - dx * (other.y0 - y0);
      const to = dy * (other.x1 - x0) - dx * (other.y1 - y0);
      const slack = (other.traits === LINE ? hairline : ROUNDING) * lengthOf(dx, dy);
      if (from === to || Math.min(from, to) > slack || Math.max(from, to) < -slack) continue;
      const x = Math.round(other.x0 + ((other.x1 - other.x0) * from) / (from - to));
      if (x > x0 && x < x1) stops.push(x);
    }

    const heightAt = (x: number): number => y0 + ((x - x0) * dy) / dx;
    const sorted = [...new Set(stops)].sort((a, b) => a - b);
    return sorted.slice(1).flatMap((right, at) => {
      const left = sorted[at];
      const middle = (left + right) / 2;
      const isCovered =
        traits !== SOLID && [-2, 2].some((way) => faces.isSolid(middle, heightAt(middle) + way * ROUNDING));
      return isCovered
        ? []
        : { x0: left, y0: Math.round(heightAt(left)), x1: right, y1: Math.round(heightAt(right)), span: undefined };
    });
  }
}
