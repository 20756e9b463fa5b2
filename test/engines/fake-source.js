// A ShapeSource whose shapes a test writes by hand, including some that no terrain would give.

/** `source.set(chunk, shapes)` replaces a chunk's shapes. `source.followers` counts the open feeds. */
export function fakeSource(shapes = [], materials = {}, yAxis = "down") {
  const chunks = new Map([[0, shapes]]);
  const defaults = { friction: 0.2, restitution: 0, sensor: false, oneWay: false };
  const source = {
    yAxis,
    materials: new Map(
      Object.entries({ rock: {}, ...materials }).map(([name, rest]) => [name, { name, ...defaults, ...rest }]),
    ),
    followers: 0,
    set: (chunk, list) => chunks.set(chunk, list),
    shapes: () => [...chunks.values()].flat(),
    follow() {
      let held = new Set();
      source.followers++;
      return {
        setRegions() {},
        pull(apply) {
          const current = new Set(source.shapes());
          const added = [...chunks].map(([chunk, list]) => ({
            chunk,
            shapes: list.filter((shape) => !held.has(shape)),
          }));
          apply({ added, removed: [...held].filter((shape) => !current.has(shape)) });
          held = current;
        },
        close: () => source.followers--,
      };
    },
  };
  return source;
}

export const box = (x, y, width, height, material = "rock") => ({ type: "box", material, x, y, width, height });
export const polygon = (points, material = "rock") => ({ type: "polygon", material, points });
export const circle = (x, y, radius, material = "rock") => ({ type: "circle", material, x, y, radius });
export const loop = (points, material = "rock") => ({ type: "chain", material, points, loop: true });

/** An open chain whose first and last points are the ghosts. */
export const open = (points, material = "rock") => ({
  type: "chain",
  material,
  points: points.slice(2, -2),
  loop: false,
  before: points.slice(0, 2),
  after: points.slice(-2),
});
