// Reads a picture back, as a viewer would.
import { parseXml } from "@rgrove/parse-xml";

/** Every element, in document order. It throws unless the text is well-formed XML. */
export function elementsOf(svg) {
  const flatten = (node) => [node, ...node.children.filter(({ type }) => type === "element").flatMap(flatten)];
  return flatten(parseXml(svg).root);
}

/** The paths of a class in the drawing, not in the legend, each as lists of [x, y] in picture pixels. */
export function pathsOf(svg, className) {
  const drawing = svg.slice(svg.indexOf('<g class="terrain"'), svg.lastIndexOf("</svg>"));
  return elementsOf(drawing)
    .filter(({ attributes }) => attributes.class === className)
    .flatMap(({ attributes }) => attributes.d.split("M").slice(1))
    .map((data) => [...data.split("a")[0].matchAll(/([-\d.]+) ([-\d.]+)/g)].map(([, x, y]) => [Number(x), Number(y)]));
}

/** Turns picture pixels into world units, by comparing the extent of the drawn chains with that of the real ones. */
export function worldOf(svg, terrain) {
  const extent = (values) => values.reduce(([a, b], v) => [Math.min(a, v), Math.max(b, v)], [Infinity, -Infinity]);
  const drawn = pathsOf(svg, "chains").flat();
  const real = terrain.shapes().flatMap((shape) => (shape.type === "chain" ? shape.points : []));
  const [[x0, x1], [y0]] = [0, 1].map((axis) => extent(drawn.map((point) => point[axis])));
  const [[left, right], [low, high]] = [0, 1].map((axis) => extent(real.filter((_, at) => at % 2 === axis)));
  const scale = (x1 - x0) / (right - left);
  return ([x, y]) => [
    left + (x - x0) / scale,
    terrain.yAxis === "up" ? high - (y - y0) / scale : low + (y - y0) / scale,
  ];
}

/** The share of a lattice of points at which the shading disagrees with `isSolid`. */
export function shadingError(svg, terrain) {
  const toWorld = worldOf(svg, terrain);
  const loops = pathsOf(svg, "interior").map((loop) => loop.map(toWorld));
  const { x, y, width, height } = terrain.bounds();
  const steps = 41;
  let wrong = 0;
  for (let row = 0; row < steps; row++) {
    const atY = y + ((row + 0.4137) * height) / steps;
    const crossings = loops.flatMap((loop) =>
      loop.flatMap(([x1, y1], index) => {
        const [x0, y0] = loop.at(index - 1);
        return y0 < atY === y1 < atY ? [] : [[x0 + ((atY - y0) * (x1 - x0)) / (y1 - y0), Math.sign(y1 - y0)]];
      }),
    );
    for (let column = 0; column < steps; column++) {
      const atX = x + ((column + 0.3719) * width) / steps;
      const winding = crossings.reduce((sum, [crossX, sign]) => sum + (crossX < atX ? sign : 0), 0);
      if ((winding !== 0) !== terrain.isSolid(atX, atY)) wrong++;
    }
  }
  return wrong / steps ** 2;
}
