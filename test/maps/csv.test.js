import { expect, test } from "vitest";
import { parseMap } from "../../src/maps/index.ts";
import { failure } from "./tmx.js";

function matrixOf(text, options) {
  const [layer] = parseMap(Buffer.from(text), options).tileLayers;
  const rows = Array.from({ length: layer.size.height }, () => Array(layer.size.width).fill("."));
  for (const { column, row, material } of layer.tiles()) rows[row][column] = material;
  return rows.map((row) => row.join(" ")).join("/");
}

test("a CSV file is one collision layer of unit cells, named after the file", () => {
  const map = parseMap("0,7", { path: "maps/Höhle 1.CSV" });
  expect(map.tileWidth).toBeUndefined();
  expect(map.tileLayers).toMatchObject([{ name: "Höhle 1", collides: true, lattice: { columnStep: [1, 0] } }]);
  expect(map.tileLayers[0].tileOf(9)).toMatchObject({ value: 9, id: 9, material: "9" });
});

test.each([
  ["plain", "1,0,0\n0,0,0\n2,12,0"],
  ["a comma at each line's end", "1,0,0,\n0,0,0,\n2,12,0,\n"],
  ["LDtk's export", "1,0,0,\n0,0,0,\n2,12,0\n"],
  ["a byte-order mark and CRLF", "\ufeff1,0,0\r\n0,0,0\r\n2,12,0\r\n"],
  ["CR", "1,0,0\r0,0,0\r2,12,0\r"],
  ["semicolons under a sep line", "sep=;\n1;0;0\n0;0;0\n2;12;0"],
  ["any separator under a sep line", "sep=:\r\n1:0:0\r\n0:0:0\r\n2:12:0"],
  ["a web page's spaces and dashes", "1\xa0–1\xa0–1\n−1\xa0−1\xa0−1\n2\xa012\xa0-1"],
  ["a blank line that a spreadsheet saved again", "1,0,0\n,,\n0,0,0\n2,12,0"],
  ["zeros mixed with blank cells", "1,,0\n,,\n2,12,0\n"],
  ["full-width digits", "１,－１,-1\n-1,-1,-1\n2,12,-1"],
  ["tabs", "1\t0\t0\n0\t0\t0\n2\t12\t0"],
  ["aligned spaces", "\t1  0 0\n\t0  0 0\n\t2 12 0 "],
  ["spaces and blank lines", "\n 1, 0,\t0 \n\n0, 0, 0\n  \n2, 12, 0\n\n"],
  ["quotes", '"1","0","0"\n"0","0","0"\n"2","12","0"'],
  ["decimals", "1.0,0.0,0.0\n0.0,0.0,0.0\n2.0,12.00,0.0"],
  ["NumPy's floats", "1.0e+00 0.0e+00 0.0e+00\n0.0e+00 0.0e+00 0.0e+00\n2.0e+00 1.2e+01 0.0e+00"],
  ["a spreadsheet's padding", "1,0,0,,\n0,0,0,,\n2,12,0,,\n,,,,\n"],
  ["a comment", "# level 1; by hand, in a hurry\n1,0,0\n0,0,0\n2,12,0"],
  ["-1 for empty", "1,-1,-1\n-1,-1,-1\n2,12,-1"],
  ["flip bits from Tiled", "-2147483647,-1,-1\n-1,-1,-1\n1073741826,12,-1"],
])("%s", (_, text) => expect(matrixOf(text)).toBe("1 . ./. . ./2 12 ."));

test.each([",", "\t"])("blank cells between %j are empty, and a row of them counts", (separator) => {
  expect(matrixOf("1,,\n,,\n,,3".replaceAll(",", separator))).toBe("1 . ./. . ./. . 3");
});

test("text may start with a byte-order mark, as readFileSync leaves it", () => {
  expect([...parseMap("\ufeffsep=;\r\n1;0").tileLayers[0].toGrid().cells]).toEqual([1, 0]);
});

test("−1 is empty if there is one, else 0, unless the option says otherwise", () => {
  expect(matrixOf("0,1,-1")).toBe("0 1 .");
  expect(matrixOf("0,1")).toBe(". 1");
  expect(matrixOf("0,1", { empty: -1 })).toBe("0 1");
  expect(matrixOf("0,1,-1", { empty: 0 })).toBe(". 1 .");
});

test.each([
  ["1,1,1\n1,0\n1,1,1", /line 2 has 2 cells, but line 1 has 3/],
  ["1,1,1,\n1,0,\n1,1,1", /line 2 has 2 cells/],
  ["1,0,1\n1,1,", /cut off: its last row has fewer than 3 cells/],
  ["1\n".repeat(65_536), /limit-exceeded .*1×65536/],
  ["x,y\n-1,1", /line 1, cell 1: .*"x"/],
  ["top,-1,1\nbottom,1,1", /line 1, cell 1: .*"top"/],
  ["Level one,,\n-1,1,1", /line 1, cell 1: .*"Level one"/],
  ["0,1\n1,O", /line 2, cell 2: .*"O"/],
  ["-1,inf", /line 1, cell 2: .*"inf"/],
  ["-1,NaN", /line 1, cell 2: .*"NaN"/],
  ["x,y\n1,1", /line 1, cell 1: expected a whole number from -1 up, found "x"/],
  ["1,0;\n0,0;", /line 1, cell 1: .*"1,0"/],
  ["1,0.5", /line 1, cell 2/],
  ["#N/A,1\n1,1", /line 1, cell 1/],
  ["1,-2", /line 1, cell 2/],
  ["1,65536", /65536 is above the largest tile, 65535/],
  ["-1,65535", /65535 is above the largest tile, 65534/],
  ["1111\n1001\n1111", /put a comma between cells/],
  [",,\n,,", /no numbers/],
  [" \n", /empty/],
  [`${"1,".repeat(65_535)}1`, /limit-exceeded/],
])("refusal %# names the cause", (text, message) => expect(failure(() => parseMap(text))).toMatch(message));

test.each(["\ufeff1,0\n0,1", "1,0\n0,1"])("UTF-16 is refused with the remedy", (text) => {
  expect(failure(() => parseMap(Buffer.from(text, "utf16le")))).toMatch(/invalid-map .*as UTF-8/);
});

test("the names in Tiled's export are materials, with values after the numbers", () => {
  expect(matrixOf("rock,-1,grass\n0,grass,4")).toBe("rock . grass/0 grass 4");
  expect(matrixOf("grass,grass\nrock,grass")).toBe("grass grass/rock grass");
  const {
    tileLayers: [layer],
    warnings,
  } = parseMap("rock,-1,grass,4");
  expect(warnings).toEqual([expect.stringContaining('names of tiles: "grass", "rock"')]);
  expect([...layer.toGrid().cells]).toEqual([7, 0, 6, 5]);
  expect(layer.describedTiles().map((tile) => tile.class)).toEqual(["grass", "rock"]);
});

test("an array of rows is read as a file of them is", () => {
  const rows = [[-1, 0, 2], Int16Array.of(3, -1, 3), ["1", null, 1]];
  for (const content of [rows, JSON.stringify(rows.map((row) => [...row]))]) {
    expect([...parseMap(content).tileLayers[0].toGrid().cells]).toEqual([0, 1, 3, 4, 0, 4, 2, 0, 2]);
  }
  expect(failure(() => parseMap([1, 0]))).toMatch(/row 1: expected an array of cells, found 1/);
  expect(failure(() => parseMap([[1, 0], [1]]))).toMatch(/row 2 has 1 cells, but row 1 has 2/);
  expect(failure(() => parseMap([[1, 0.5]]))).toMatch(/row 1, cell 2: .*0.5/);
  expect(failure(() => parseMap([[1, {}]]))).toMatch(/row 1, cell 2: .*an object/);
});
