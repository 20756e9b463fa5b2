/**
 * What a game does without tileweld: a box for each tile, or the tile's own polygon. It is a source that `buildBodies`
 * takes in place of a terrain. One-way ledges stay the terrain's chains, since a box cannot be one-way.
 * `cells` is the level's own array, which edits change.
 */
export function boxPerTile(terrain, cells) {
  const byCell = new Map();

  function shapeOf({ column, row, figures }) {
    const hit = terrain.tileAt(column + 0.5, row + 0.99);
    if (!hit || terrain.materials.get(hit.material).oneWay) return undefined;
    const { material } = hit;
    if (figures.length === 0) return { type: "box", material, x: column, y: row, width: 1, height: 1 };
    const corners = figures[0].points.flatMap((x, at, all) =>
      at % 2 ? [] : [[column + x / terrain.pixelsPerMeter, row + all[at + 1] / terrain.pixelsPerMeter]],
    );
    const [[ax, ay], [bx, by], [cx, cy]] = corners;
    if ((bx - ax) * (cy - by) < (by - ay) * (cx - bx)) corners.reverse();
    return { type: "polygon", material, points: corners.flat() };
  }

  function shapes() {
    const own = cells.filter(Boolean).map((tile) => {
      const key = `${tile.column} ${tile.row} ${tile.value}`;
      if (!byCell.has(key)) byCell.set(key, shapeOf(tile));
      return byCell.get(key);
    });
    const ledges = terrain.shapes().filter(({ material }) => terrain.materials.get(material).oneWay);
    return [...own.filter(Boolean), ...ledges];
  }

  function follow() {
    let held = new Set();
    return {
      setRegions() {},
      close() {},
      pull(apply) {
        const now = new Set(shapes());
        const added = [...now].filter((shape) => !held.has(shape));
        const removed = [...held].filter((shape) => !now.has(shape));
        apply({ added: added.length > 0 ? [{ chunk: 0, shapes: added }] : [], removed });
        held = now;
      },
    };
  }

  // With the terrain's queries, a sync moves the bodies that a new tile has buried.
  const queries = ["onChange", "isFree", "nearestFree"].map((name) => [name, terrain[name].bind(terrain)]);
  const { yAxis, materials, tileWidth } = terrain;
  return { yAxis, materials, tileWidth, shapes, follow, ...Object.fromEntries(queries) };
}
