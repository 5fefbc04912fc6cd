// Opens a map file of the user's own, dropped on the page or chosen in a dialog.
import { Grid } from "sightcast";
import { Level, MOST, checkedObstacles, demand, piece } from "./level.js";

/** @import { Obstacle, Vec } from "sightcast" */
/** @import { LoadedMap } from "sightcast/maps" */
/** @import { State } from "./state.js" */

/** Tiled's tilesets and templates, which may come with a map. */
const LINKED = /\.(tsx|tsj|tx|tj)$/i;

/** How many cells lie across a map that has only walls. */
const SIDE = 64;

/** A notice can quote names from the file, which may be of any length. */
const LONGEST_NOTICE = 1000;

/**
 * A clear grid with a margin around the walls, and the way onto it.
 * @param {Obstacle[]} obstacles
 * @param {boolean} yUp
 */
function fitted(obstacles, yUp) {
  const points = obstacles.flatMap((obstacle) => obstacle.points);
  demand(points.length > 0, "it has neither cells nor walls");
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => (yUp ? -y : y))];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const spans = [Math.max(...xs) - left, Math.max(...ys) - top];
  const cell = Math.max(...spans) / (SIDE - 2) || 1;
  const [width, height] = spans.map((span) => Math.round(span / cell) + 2);
  const way = yUp ? -1 : 1;
  return {
    grid: new Grid({ width, height }),
    origin: { x: left - cell, y: way * (top - cell) },
    cellSize: { x: cell, y: way * cell },
  };
}

/**
 * The viewer and the target: on the two clear cells nearest to the map's start, or to its middle.
 * @param {Level} level
 * @param {Vec | null} start
 */
function placePieces(level, start) {
  const { grid, lattice } = level;
  const middle = start ?? { x: grid.width >> 1, y: grid.height >> 1 };
  /** @type {(Vec & { away: number })[]} */
  const clear = [];
  level.forEachCell((x, y) => {
    const away = Math.hypot(x - middle.x, y - middle.y);
    if (!grid.get(x, y)) clear.push({ ...lattice.centerOf(x, y), away });
  });
  clear.sort((a, b) => a.away - b.away);
  const viewer = clear.at(0) ?? lattice.centerOf(middle.x, middle.y);
  const target = clear.at(1) ?? viewer;
  level.pieces = [piece("viewer", viewer.x, viewer.y), piece("target", target.x, target.y)];
}

/**
 * The page's cells are one unit wide and start at 0, so the walls are moved to match.
 * @param {LoadedMap} map
 */
function levelOf(map) {
  const { scene } = map;
  const obstacles = scene ? checkedObstacles(scene) : [];
  const { grid, origin, cellSize } = map.grid
    ? { ...map, grid: map.grid }
    : fitted(obstacles, map.yUp);
  demand(!grid.hex || grid.hex === "odd-r", `the page draws odd-r hexes, not ${grid.hex}`);
  demand(!grid.hex || !scene, "the page draws no thin walls among hexes");
  const level = new Level(grid, []);
  demand(level.layers.length === 0, "the page opens no terrain");
  for (const { kind, points, options } of obstacles) {
    if (!options.enabled) continue;
    const moved = points.map(({ x, y }) => ({
      x: (x - origin.x) / cellSize.x,
      y: (y - origin.y) / cellSize.y,
    }));
    const how = { ...options, openWithin: options.openWithin / cellSize.x };
    level.scene[kind === "polygon" ? "addPolygon" : "addChain"](moved, how);
  }
  placePieces(level, map.start);
  level.check();
  return level;
}

/**
 * Opens the map as a step that can be undone, or else changes nothing and says why.
 * @param {State} state
 * @param {File[]} files
 */
async function openFiles(state, files) {
  const maps = files.length > 1 ? files.filter(({ name }) => !LINKED.test(name)) : files;
  try {
    demand(maps.length === 1, "give one map, with any tilesets and templates that it links to");
    const small = files.every(({ size }) => size <= MOST.fileMiB * 2 ** 20);
    demand(small, `a file has at most ${MOST.fileMiB} MiB`);
    const { loadMap } = await import("sightcast/maps");
    const map = await loadMap(maps[0], { files, maxCells: MOST.side ** 2 });
    const level = levelOf(map);
    state.show(level.grid.hex ? "hexes" : "fov");
    if (map.scene) state.choices.rule = "scene";
    state.history.level = level;
    state.commit();
    state.notice = map.notes.map((note) => `${note}.`).join(" ");
  } catch (error) {
    state.notice = `That was not opened: ${/** @type {Error} */ (error).message}.`;
  }
  if (state.notice.length > LONGEST_NOTICE) {
    state.notice = `${state.notice.slice(0, LONGEST_NOTICE)}…`;
  }
  state.dirty = true;
}

/** @param {State} state */
export function takeFiles(state) {
  const picker = /** @type {HTMLInputElement} */ (document.getElementById("file"));
  document.getElementById("open")?.addEventListener("click", () => picker.click());
  picker.addEventListener("change", (event) => {
    event.stopPropagation(); // it is not yet an edit
    if (picker.files?.length) openFiles(state, [...picker.files]);
    picker.value = ""; // so that the same file can be chosen again
  });
  for (const name of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (name === "drop") openFiles(state, [...event.dataTransfer.files]);
    });
  }
}
