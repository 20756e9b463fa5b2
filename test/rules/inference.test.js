// One small map for each way in which the evidence of a file agrees or disagrees.

import { describe, expect, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { box, expectPicture, ldtk, objects, pictureOf, refusalOf, SHAPED, tiled, tiles } from "./support.js";

const FULL = "######/######/######/######";
const FLOOR = "....../....../....../######";
const LEDGE = "....../.###../....../......";
const BOTH = "....../.###../....../######";
const ONE_WAY = "....../.---../....../######";
const AROUND_LEDGE = "######/#...##/######/######";
const ROOM = "######/#....#/#....#/######";
const sky = tiles("Sky", FULL);
const floor = box(0, 3, 6, 1);

describe("names are taken where nothing disagrees", () => {
  test.each([
    ["a tile layer named as ground", tiled([sky, tiles("Suelo", FLOOR), tiles("Decoration", LEDGE)]), FLOOR],
    [
      "shapes named as ground, over their art",
      tiled([tiles("Platforms", FLOOR), objects("ground", floor), objects("Foes", box(1, 1))]),
      FLOOR,
    ],
    ["walls, and not the floor seen from above", tiled([tiles("Ground", FULL), tiles("Obstáculos", ROOM)]), ROOM],
    ["the shapes of two layers of one name", tiled([tiles("walls", BOTH), objects("walls", floor)]), FLOOR],
    ["a name that has collision in it", tiled([tiles("platforms", BOTH), tiles("platform-colliders", FLOOR)]), FLOOR],
    [
      "shapes that are drawn over every marked tile",
      tiled([tiles("Graphics", "....../....../....../222..."), objects("Ground", floor)], { 2: SHAPED }),
      FLOOR,
    ],
    [
      "hit boxes, and not the walls that they stand for",
      tiled([tiles("Walls", BOTH), tiles("Hitboxes", "....../.#..../....../######")]),
      "....../.#..../....../######",
    ],
    [
      "the tiles named as platforms, and not those that fall",
      tiled([tiles("Platforms", FLOOR), objects("FallingPlatforms", box(1, 1, 3), box(0, 3))]),
      FLOOR,
    ],
    [
      "hazards beside nothing but one-way tiles",
      tiled([tiles("World", LEDGE.replaceAll("#", "2")), tiles("Spikes", FLOOR)], {
        2: { properties: { oneWay: true } },
      }),
      "....../.---../....../^^^^^^",
    ],
    [
      "ladders and hazards beside the ground",
      tiled([tiles("Terrain", FLOOR), tiles("Ladders", "....../....../1...../......"), objects("Traps", box(2, 2))]),
      "....../....../H.^.../######",
    ],
  ])("%s", (_, map, picture) => {
    const { inferred } = expectPicture(map, picture).report;
    expect(inferred).not.toEqual([]);
    expectPicture(map, picture, { rules: inferred });
  });

  test("and the report says so", () => {
    const { layers, inferred } = createTerrain(tiled([sky, tiles("Ground", FLOOR)])).report;
    expect(layers).toMatchObject([{ path: "Ground", markedBy: "inferred", reason: "inferred" }]);
    expect(inferred).toEqual([{ layer: "Ground", is: "solid" }]);
  });

  test("unless a rule says what is solid", () => {
    const map = tiled([tiles("Ground", FLOOR), tiles("Decoration", LEDGE)]);
    expectPicture(map, LEDGE, { rules: [{ layer: "Decoration", is: "solid" }] });
    expectPicture(map, ONE_WAY, { rules: [{ layer: "Decoration", is: "oneWay" }] });
  });
});

describe("nothing is inferred", () => {
  test.each([
    ["for art that a collision layer covers", tiled([tiles("Platforms", BOTH), tiles("Collision", FLOOR)]), FLOOR],
    [
      "for a class Platform that all solids have",
      tiled([sky, objects("Collision", { ...floor, type: "Platform" })]),
      FLOOR,
    ],
    [
      "for moving platforms",
      tiled([tiles("Collision", FLOOR), objects("Platforms", box(1, 1, 3, 1, { type: "MovingPlatform" }))]),
      FLOOR,
    ],
    [
      "for shaped tiles on a floor seen from above",
      tiled([tiles("Ground", "111111/122211/111111/111111")], { 2: SHAPED }),
      LEDGE,
    ],
    ["for a floor that fills its own IntGrid", ldtk({ Floor: [FULL, ""], Collision: [ROOM, ""] }), ROOM],
    [
      "for a pass-through layer that is ruled out",
      tiled([tiles("Collision", FLOOR), tiles("Passthrough", LEDGE, { properties: { collides: false } })]),
      FLOOR,
    ],
    [
      "for platforms of which only some have a name",
      tiled([sky, objects("Collision", { ...floor, type: "Platform" }, { ...floor, type: "Platform", name: "a" })]),
      FLOOR,
    ],
    ["for a rare value that is a substance", ldtk({ Walls: [`2${"1".repeat(29)}`, "dirt", "ice"] }), "##"],
    ["for holes and flowers on an IntGrid", ldtk({ Walls: ["123", "dirt", "Hole", "flowers"] }), "#.."],
    [
      "for marked tiles in a layer of sky",
      tiled([tiles("World", "111111/111111/111111/222222")], { 2: { properties: { collide: true } } }),
      FLOOR,
    ],
  ])("%s", (_, map, picture) => {
    expect(expectPicture(map, picture).report.inferred).toEqual([]);
  });
});

describe("competing readings are refused, the likeliest first", () => {
  const withSlope = tiled(
    [tiles("Platforms", "....../....../2...../111111"), tiles("Coins", "...2../....../....../......")],
    { 2: SHAPED },
  );
  const walls = [0, 2, 4].map((column) => box(column, 3, 2, 1, { name: "wall" }));
  const script = box(5, 2, 1, 1, { name: "arena", properties: { music: "boss" } });
  const marked = { 2: { properties: { collides: true } } };
  const rows = (top) => `${top.padEnd(30, ".")}/${"1".repeat(30)}`;
  const wall = (column) => ({ __identifier: "Wall", px: [column * 16, 48], width: 32, height: 16 });

  test.each([
    [
      "a few shaped tiles in an unmarked floor",
      withSlope,
      "....../....../#...../######",
      "....../....../#...../......",
    ],
    ["thin platforms beside the ground", tiled([tiles("Terrain", FLOOR), tiles("Platforms", LEDGE)]), ONE_WAY, BOTH],
    [
      "platforms that the collision layer leaves out",
      tiled([tiles("Colliders", FLOOR), tiles("Platforms", LEDGE)]),
      ONE_WAY,
      FLOOR,
    ],
    [
      "coins apart from the bricks, which may be blocks",
      tiled([sky, objects("Ground", floor), objects("Bricks", box(1, 1)), objects("Coins", box(4, 1))]),
      "....../.#..#./....../######",
      FLOOR,
    ],
    [
      "marked art under a collision layer",
      tiled([tiles("Houses", "....../.222../....../222222"), tiles("Colisao", FLOOR)], { 2: SHAPED }),
      FLOOR,
      BOTH,
    ],
    [
      "unmarked platforms beside marked ground",
      tiled([tiles("World", "....../....../....../222222"), tiles("Ice Platforms", LEDGE)], {
        2: { properties: { collides: true } },
      }),
      BOTH,
      FLOOR,
    ],
    [
      "paths on a floor seen from above",
      tiled([tiles("Ground", FULL), tiles("Ground 2", LEDGE), tiles("Stuff", FLOOR)]),
      LEDGE,
      FLOOR,
    ],
    ["two layers without a telling name", tiled([tiles("A", LEDGE), tiles("B", FLOOR)]), FLOOR, LEDGE],
    [
      "plain shapes over the tiles",
      tiled([tiles("Ground", BOTH), objects("Layer 2", floor, floor, floor)]),
      FLOOR,
      BOTH,
    ],
    [
      "LDtk entities that are called walls, over their art",
      ldtk(
        { Tiles: ["....../....../....../.####.", "floor"] },
        { instances: [{ __identifier: "Things", __type: "Entities", entityInstances: [0, 2, 4].map(wall) }] },
      ),
      "....../....../....../.####.",
      FLOOR,
    ],
    [
      "shapes on the ground that the collision layer leaves out",
      tiled([sky, objects("ground", floor), objects("collision", box(1, 1, 3))]),
      BOTH,
      LEDGE,
    ],
    [
      "ground on which the player stands, seen from above",
      tiled([tiles("Ground", LEDGE), objects("Actors", box(2, 1, 1, 1, { type: "player" }))]),
      LEDGE,
    ],
    [
      "one-way tiles among unmarked ones",
      tiled([tiles("World", "....../.222../....../111111")], { 2: { properties: { oneWay: true } } }),
      ONE_WAY,
      "....../.---../....../......",
    ],
    [
      "a property without a value on some of the ground",
      tiled([tiles("Ground", "....../.1..../....../222222")], { 2: { properties: { solid: "" } } }),
      FLOOR,
      "....../.#..../....../######",
    ],
    [
      "a thick layer that is called pass-through",
      tiled([tiles("Collision", FLOOR), tiles("Passthrough", ".###../.###../....../......")]),
      FLOOR,
      ".---../.---../....../######",
    ],
    [
      "a collision layer that fills the map around the player",
      tiled([tiles("Solid", "222222/211112/211112/222222"), objects("Actors", box(2, 1, 1, 1, { type: "player" }))]),
      ROOM,
    ],
    ["several values that nothing names", ldtk({ IntGrid: ["....../.222../....../111111", "", ""] }), FLOOR, BOTH],
    ["a lone layer, whose empty cells may be the walls", tiled([tiles("Tile Layer 1", LEDGE)]), LEDGE, AROUND_LEDGE],
    ["a full layer of walls and floor", tiled([tiles("A", "232323/411114/411114/565656")]), ROOM],
    [
      "walls among other objects",
      tiled([sky, objects("Things", ...walls, box(1, 1, 1, 1, { name: "zombie" }))]),
      FLOOR,
    ],
    [
      "a scripted object among plain ones",
      tiled([sky, objects("Collision", floor, floor, floor, floor, script)]),
      "....../....../.....~/######",
      "....../....../.....#/######",
    ],
    [
      "an IntGrid of walls around a floor",
      ldtk({ Collisions: ["111111/122221/122221/111111", "Wall", "Floor"] }),
      ROOM,
    ],
    [
      "walls around a floor, whatever they are made of",
      ldtk({ Collision: ["111111/122221/122221/111111", "metal_wall", "wood_floor"] }),
      ROOM,
    ],
    ...[
      { name: "exit", properties: { collisionGroup: 2 } },
      { name: "exit", properties: { walkable: true } },
      { properties: { exit: "" } },
    ].map((fields) => [
      `the trigger ${JSON.stringify(fields)}`,
      tiled([sky, objects("Collision", floor, box(5, 2, 1, 1, fields))]),
      "....../....../.....~/######",
      "....../....../.....#/######",
    ]),
    [
      "walls that go by class or by name, among actors",
      tiled([
        sky,
        objects(
          "Things",
          { ...floor, type: "ground" },
          box(0, 2, 1, 1, { name: "wall" }),
          box(3, 1, 1, 1, { type: "coin" }),
        ),
      ]),
      "....../....../#...../######",
    ],
    [
      "ground without a name, beside a wall and an actor",
      tiled([sky, objects("Ground", floor, box(0, 2, 1, 1, { name: "wall" }), box(3, 1, 1, 1, { type: "zombie" }))]),
      "....../....../#...../######",
    ],
    [
      "a full layer whose floor is the tile under the player",
      tiled([tiles("Walls", "111111/122211/111111/111111"), objects("Actors", box(1.1, 1.9, 0, 0, { point: true }))]),
      AROUND_LEDGE,
    ],
    [
      "a layer of houses with one marked tile",
      tiled([tiles("Ground", FLOOR), tiles("Houses", "....../.21.../....../......")], { 2: SHAPED }),
      "....../.##.../....../######",
      FLOOR,
    ],
    [
      "a property on a layer, and on only some of its tiles",
      tiled([tiles("World", "....../.111../....../222222", { properties: { collides: true } })], marked),
      FLOOR,
      BOTH,
    ],
    ["a rare value whose name says nothing", ldtk({ Collisions: [rows(".2"), "dirt", "altar"] }), "../##", ".#/##"],
    [
      "a few unmarked tiles on a collision layer of marked ones",
      tiled([tiles("Collision", "....../....../1....1/222222")], marked),
      FLOOR,
      "....../....../#....#/######",
    ],
    [
      "marked tiles that are drawn on a backdrop too",
      tiled(
        [tiles("Background", "....../.222../....../......"), tiles("World", "....../....../....../222222")],
        marked,
      ),
      FLOOR,
      BOTH,
    ],
    [
      "an enemy that a property marks",
      tiled([tiles("Collision", FLOOR), objects("Enemies", box(1, 1, 3, 1, { properties: { collidable: true } }))]),
      FLOOR,
      BOTH,
    ],
    [
      "long plain shapes beside a few marked tiles",
      tiled([tiles("Graphics", "....../....../....../2#####"), objects("Objects", floor, floor, floor)], marked),
      "....../....../....../#.....",
      FLOOR,
    ],
    [
      "walkable tiles on a solid layer",
      tiled([tiles("Collision", "....../.222../....../111111")], { 2: { properties: { walkable: true } } }),
      FLOOR,
      BOTH,
    ],
    [
      "a second IntGrid of walls",
      ldtk({ IntGrid: [FLOOR, "wall"], Icy: [".###../.###../....../......", "wall"] }),
      FLOOR,
      ".###../.###../....../######",
    ],
    [
      "an IntGrid of walls that the collision leaves out",
      ldtk({ Walls: [LEDGE, ""], Collision: [FLOOR, ""] }),
      FLOOR,
      BOTH,
    ],
    ["an IntGrid of platforms", ldtk({ Collision: [FLOOR, ""], Platforms: [LEDGE, ""] }), ONE_WAY, FLOOR],
    [
      "two IntGrids that are named as solid, and a third whose value is",
      ldtk({ Obstacles: [LEDGE, ""], Terrain: [FLOOR, ""], World: ["#...../....../....../......", "dirt"] }),
      LEDGE,
      BOTH,
    ],
    ["an unnamed value beside a wall", ldtk({ Collisions: ["....../.222../....../111111", "Wall", ""] }), FLOOR, BOTH],
  ])("%s", (_, map, first, later = first) => {
    const { code, suggestions } = refusalOf(map);
    expect(code).toBe("no-collision");
    const pictures = suggestions.map((options) => pictureOf(createTerrain(map, options), first));
    expect(pictures[0]).toBe(first);
    expect(pictures).toContain(later);
  });

  test("unless the options give a doubtful value a material", () => {
    const map = ldtk({ Collisions: [rows(".2"), "dirt", "altar"] });
    expectPicture(map, ".#/##", { materials: { altar: { friction: 0 } } });
  });

  test("with whole options that are plain JSON", () => {
    const rule = { tiles: 1, material: "ramp" };
    const { suggestions } = refusalOf(withSlope, {
      yAxis: "up",
      rules: [rule],
      materials: { ramp: { userData: () => {} } },
    });
    expect(suggestions[0]).toStrictEqual({
      yAxis: "up",
      materials: { ramp: {} },
      rules: [{ layer: "Platforms", is: "solid" }, rule],
    });
  });

  test("with a message that shows the first as code and as flags, and what it makes collide", () => {
    expect(refusalOf(withSlope).message).toContain(
      'makes 7 tiles of "Platforms" collide: pass { rules: [{ layer: "Platforms", is: "solid" }] } or, to the command, --rule layer=Platforms,is=solid',
    );
  });

  test("also when a rule names a layer that is not there", () => {
    const error = refusalOf(tiled([tiles("Ground", FLOOR)]), { rules: [{ layer: "Gruond", is: "solid" }] });
    expect(error.message).toMatch(/no layer "Gruond"/);
    expect(error.suggestions[0].rules[0]).toEqual({ layer: "Ground", is: "solid" });
  });
});

describe("no share decides", () => {
  const WIDTH = 100;
  const marked = { 2: { properties: { collision: true } } };
  const rowOf = (count) => "2".repeat(count).padEnd(WIDTH, "1");
  const empty = ".".repeat(WIDTH);
  const level = (row) => [empty, empty, empty, row].join("/");

  test.each([1, 50, 99])("%i of 100 tiles on a collision layer have a property", (count) => {
    const map = tiled([tiles("Collision", level(rowOf(count)))], marked);
    const { message, suggestions } = refusalOf(map);
    expect(message).toContain(`layer "Collision", tile 0 at cell (${count}, 3) is not marked`);
    const counts = suggestions.map((options) => createTerrain(map, options).report.tiles);
    expect(counts).toEqual(expect.arrayContaining([count, WIDTH]));
    if (count === 50) expect(counts[0]).toBe(count);
  });

  test.each([1, 50])("%i marked tiles are on a backdrop", (count) => {
    const backdrop = ["2".repeat(count).padEnd(WIDTH, "."), empty, empty, empty].join("/");
    const map = tiled([tiles("Background", backdrop), tiles("Ground", level(rowOf(WIDTH)))], marked);
    const { message, suggestions } = refusalOf(map);
    expect(message).toContain('layer "Background", tile 1 at cell (0, 0) is marked');
    expect(suggestions.slice(0, 2).map((options) => createTerrain(map, options).report.tiles)).toEqual([
      WIDTH,
      WIDTH + count,
    ]);
  });
});

test("the suggestion that goes by a property keeps one-way tiles and hazards", () => {
  const described = {
    2: { properties: { collides: true } },
    3: { properties: { collides: true, oneWay: "up" } },
    4: { properties: { collides: true, hazard: true } },
  };
  const map = tiled([tiles("Collision", "1234")], described);
  expectPicture(map, ".#-X", refusalOf(map).suggestions[0]);
});

test("no suggestion throws, is empty or fills the map", () => {
  const map = tiled([tiles("A", FULL), tiles("B", FLOOR.replaceAll("#", "2")), tiles("C", LEDGE), objects("D")], {
    2: { properties: { friction: "much" } },
  });
  const pictures = refusalOf(map).suggestions.map((options) => pictureOf(createTerrain(map, options), FULL));
  // "A" fills the map, "B" throws and "D" is empty. The empty cells of "B" do build.
  expect(pictures).toEqual([LEDGE, "######/######/######/......"]);
});

test("no suggestion has only hazards where a layer is named as solid", () => {
  const map = tiled([sky, objects("Ground", floor), objects("Border", box(0, 0, 6, 4)), objects("Spikes", box(1, 2))]);
  expectPicture(map, "....../....../.^..../######", refusalOf(map).suggestions[0]);
});

test("but a map that its own marks fill is still offered, to dig in", () => {
  const map = tiled([tiles("Collision", FULL), objects("Ground", floor)]);
  expectPicture(map, FULL, refusalOf(map).suggestions[0]);
});

describe("a map that is marked as the guide says is taken", () => {
  const described = {
    2: { shapes: [box(0, 0, 1, 1)] },
    3: { type: "water", properties: { sensor: true } },
    4: { properties: { oneWay: true } },
    5: { type: "ice", properties: { friction: 0 } },
  };
  const level = "....../.44.../....../125331";
  const picture = "....../.--.../....../###~~#";
  const actors = objects("Actors", box(1, 3, 0, 0, { type: "player", point: true }));

  test.each(["Background", "Ground", "Walls", "Platforms", "Tile Layer 1", "Bricks"])("beside art named %s", (name) => {
    for (const art of [FULL, FLOOR, "#...../....../....../......"])
      expectPicture(tiled([tiles(name, art), tiles("Collision", level), actors], described), picture);
  });

  test("beside art that repeats its tiles", () => {
    expectPicture(tiled([tiles("Art", level.replace("44", "..")), tiles("Collision", level)], described), picture);
  });

  test.each(["", "ground", "cave", "wall"])("in LDtk, with the ground called %j", (ground) => {
    const map = ldtk({ Collision: ["....../.44.../....../121335", ground, "slopeUp", "water", "oneWay", "slopeDown"] });
    expectPicture(map, picture);
  });

  test("in LDtk, with a slope that is covered by a wall", () => {
    expectPicture(ldtk({ Collision: ["....../....../111111/121111", "wall", "slopeUp"] }), "....../....../######");
  });

  describe.each([
    ["wall", "dirt"],
    ["solid", "ground"],
    ["wall", "floor"],
  ])("in LDtk, with %s over %s", (wall, ground) => {
    const withPlayers = (...cells) => {
      const entityInstances = cells.map(([column, row]) => ({
        __identifier: "Player",
        __pivot: [0, 0],
        px: [column * 16, row * 16],
        width: 16,
        height: 16,
      }));
      const instances = [{ __identifier: "Entities", __type: "Entities", entityInstances }];
      return ldtk({ Collision: ["....../111111/122221/111111", wall, ground] }, { instances });
    };

    test("if the player stands in the open", () => {
      expectPicture(withPlayers([1, 0]), "....../######/######/######");
    });

    test("but not if somebody stands on that ground, or nobody tells", () => {
      for (const map of [withPlayers([1, 2]), withPlayers([1, 0], [1, 2]), withPlayers()])
        expectPicture(map, "....../######/#....#/######", refusalOf(map).suggestions[0]);
    });
  });

  const collision = tiles("Collision", FLOOR);
  const twoValues = "....../.222../....../111111";

  test.each([
    ["platforms that it leaves out", tiled([collision, tiles("Platforms", LEDGE)]), FLOOR, "Platforms"],
    [
      "a slope on art",
      tiled([tiles("Background", LEDGE.replaceAll("#", "2")), collision], described),
      BOTH,
      "Background",
    ],
    [
      "a ledge on art",
      tiled([tiles("Background", LEDGE.replaceAll("#", "4")), collision], described),
      ONE_WAY,
      "Background",
    ],
    ["an unknown value beside ground", ldtk({ Collision: [twoValues, "ground", "cave"] }), BOTH, "Collision"],
    ["an unknown value beside a wall", ldtk({ Collision: [twoValues, "wall", "cave"] }), BOTH, "Collision"],
    ["no room for the player", tiled([tiles("Collision", "666666/611116/611116/666666"), actors]), FULL, "Collision"],
  ])("with a warning for %s", (_, map, expected, layer) => {
    expect(expectPicture(map, expected).report.warnings).toEqual([
      { message: expect.stringContaining(`layer "${layer}"`) },
    ]);
  });

  test("but not with a mark that the guide does not have", () => {
    const map = tiled([tiles("Background", LEDGE.replaceAll("#", "2")), collision], {
      2: { properties: { collides: true } },
    });
    expect(refusalOf(map).code).toBe("no-collision");
  });
});

test("a collision layer whose objects are all marked does not make a rival solid in silence", () => {
  const marked = box(1, 1, 3, 1, { properties: { solid: true } });
  expect(refusalOf(tiled([sky, objects("Terrain", floor), objects("level_collider", marked)])).code).toBe(
    "no-collision",
  );
});

test("a marked tile is weighed by the cell that it lies in, on a staggered map too", () => {
  const staggered = (collision) =>
    tiled(
      [tiles("Art", "..../.2../..../...."), tiles("Solid", collision, { offsetx: 8, offsety: 8 })],
      { 2: SHAPED },
      { orientation: "staggered", staggeraxis: "y", staggerindex: "odd" },
    );
  // The offset is the step from an even row to the odd one below it, so cell (1, 0) of "Solid" covers (1, 1) of "Art".
  expect(createTerrain(staggered(".#../..../..../....")).report.tiles).toBe(2);
  expect(refusalOf(staggered("..../.#../..../....")).message).toContain('layer "Art", tile 1 at cell (1, 1) is marked');
});

test("refusals and warnings write the characters of a name that cannot be seen as escapes", () => {
  expect(refusalOf(tiled([tiles("a\u202eb", FLOOR)])).message).toContain('Its layers are "a\\u202eb"');
  const map = tiled([tiles("a\u202eb", ".1.", { properties: { collides: true } })], { 1: { type: "SlopeLeft" } });
  const { warnings } = createTerrain(map, { rules: [{ layer: "axb", is: "oneWay" }] }).report;
  expect(warnings.map(({ message }) => message)).toEqual(Array(2).fill(expect.stringContaining('"a\\u202eb"')));
});
