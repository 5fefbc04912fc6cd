import assert from "node:assert/strict";
import { test } from "node:test";
import { Grid, SHAPES, View, memorySize } from "sightcast";
import { seeded } from "../bench/harness.js";
import { assertCells, refuses, speckled } from "./support.js";

const grid = speckled(150, 90);
const views = [0, 3, 15, 16, 40, Infinity].map((radius) => grid.fov(70, 41, { radius }));
views.push(
  new View(),
  ...[31, 32, 33, 64].map((width) => View.fill({ x: 60, y: 39, width, height: 3 })),
);

test("every way to read a view gives the same cells", () => {
  for (const view of views) {
    const cells = [...view];
    assert.equal(view.count, cells.length);
    assert.deepEqual([...view.writeCells()], cells.flat());
    const fromRuns = [];
    view.forEachRun((x, y, length) => {
      assert.ok(!view.has(x - 1, y) && !view.has(x + length, y));
      for (let i = 0; i < length; i++) fromRuns.push([x + i, y]);
    });
    assert.deepEqual(fromRuns, cells);
    const bytes = view.writeBytes(grid);
    assert.ok(bytes.every((byte, i) => byte === Number(view.has(i % 150, Math.floor(i / 150)))));
    assertCells(View.readBits(grid, view.writeBits(grid)), view);
  }
});

test("set algebra agrees with has", () => {
  const other = grid.fov(80, 45, { radius: 20 });
  for (const view of views) {
    const where = (keep) =>
      [...View.fill(grid)].filter((cell) => keep(view.has(...cell), other.has(...cell)));
    assertCells(
      view.union(other),
      where((a, b) => a || b),
    );
    assertCells(
      view.intersection(other),
      where((a, b) => a && b),
    );
    assertCells(
      view.difference(other),
      where((a, b) => a && !b),
    );
  }
  assert.throws(() => other.union([]), /must be a View/);
});

test("strided output leaves the bytes between cells alone", () => {
  const view = View.fill({ x: 1, width: 1, height: 2 });
  const window = { width: 2, height: 2 };
  const pixels = new Uint8ClampedArray(16).fill(9);
  view.writeBytes(window, pixels.subarray(3), { columnStride: 4 });
  assert.equal(pixels.join(""), "9990999199909991");
  assert.equal(
    view.writeBytes(window, undefined, { rowStride: 1, columnStride: 2 }).join(""),
    "0011",
  );
  assert.equal(view.writeBytes(window, undefined, { rowStride: 3 }).join(""), "010010");
  refuses(() => view.writeBytes(window, new Uint8Array(3)), "BUFFER");
  refuses(() => view.writeBytes(window, pixels, { rowStride: 1 }), "STRIDE");
  refuses(() => view.writeBytes({ width: -1, height: 1 }), "RECT");
  refuses(() => view.writeBytes({ width: 1e6, height: 1e6 }), "MEMORY");
  refuses(
    () => View.readBits({ width: 8, height: 2 }, Uint8Array.of(1), { rowStride: 2 ** 32 }),
    "BUFFER",
  );
});

test("a callback may make other queries", () => {
  const seen = [];
  views[1].forEach((x, y) => seen.push(grid.fov(x, y, { radius: 3 }).has(x, y) && [x, y]));
  assertCells(views[1], seen);
});

/** Every cell of a rectangle that passes a test, in order. */
function cellsWhere({ x = 0, y = 0, width, height }, keep) {
  const cells = Array.from({ length: width * height }, (_, i) => [
    x + (i % width),
    y + Math.floor(i / width),
  ]);
  return cells.filter((cell) => keep(...cell));
}

test("a small view holds just the cells in line of sight, within tight bounds", () => {
  const random = seeded(1);
  const below = (count) => Math.floor(random() * count);
  for (const density of [0, 0.01, 0.04, 0.1, 0.3]) {
    const map = new Grid({ width: 67, height: 45, opaque: () => random() < density });
    for (let i = 0; i < 170; i++) {
      const [x, y] = [below(map.width), below(map.height)];
      const options = { radius: (i % 17) + (i % 3 ? 0 : random()) };
      if (i % 2) options.shape = SHAPES[below(SHAPES.length)];
      const view = map.fov(x, y, options);
      const expected = cellsWhere(map, (...target) => map.los(x, y, ...target, options));
      assertCells(view, expected);
      const xs = expected.map((cell) => cell[0]);
      const [left, top] = [Math.min(...xs), expected[0][1]];
      const [width, height] = [Math.max(...xs) + 1 - left, expected.at(-1)[1] + 1 - top];
      assert.deepEqual(view.bounds, { x: left, y: top, width, height });
    }
  }
});

test("forEach gives the right cells however far from the origin", () => {
  for (const x of [0, 16383, 16384, 32767, 65504]) {
    for (const rect of [
      { x, y: 1, width: 5, height: 32 },
      { x: 1, y: x, width: 32, height: 3 },
    ]) {
      assertCells(
        View.fill(rect),
        cellsWhere(rect, () => true),
      );
    }
  }
});

test("a visit survives a callback that nests, throws, fills the slab or grows the memory", () => {
  const open = new Grid({ width: 40, height: 40 });
  let side = 1024;
  const disturbances = [
    () => assertCells(grid.fov(9, 9, { radius: 2 }), [...grid.fov(9, 9, { radius: 2 })]),
    () => assert.throws(() => grid.fov(9, 9, { radius: 2 }).forEach(() => assert.fail())),
    () => Array.from({ length: 300 }, (_, i) => grid.fov(i % 150, 9, { radius: 9 })),
    () => {
      const maps = [];
      for (const size = memorySize(); memorySize() === size; side += 256) {
        maps.push(new Grid({ width: side, height: side }));
      }
      for (const map of maps) map.free();
    },
  ];
  for (const disturb of disturbances) {
    for (const map of [grid, open]) {
      for (const method of ["forEach", "forEachRun"]) {
        const view = map.fov(20, 20, { radius: 12 });
        const expected = cellsWhere(open, (x, y) => view.has(x, y));
        const cells = [];
        view[method]((x, y, length = 1) => {
          if (cells.length === 0) disturb();
          for (let i = 0; i < length; i++) cells.push([x + i, y]);
        });
        assert.deepEqual(cells, expected);
        assertCells(view, expected);
      }
    }
  }
});
