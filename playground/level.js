// A map that can be edited and saved: its cells, its thin walls and the pieces that stand on it.
import { Grid, Scene } from "sightcast";
import { HEXES, SQUARES } from "./lattice.js";

/** @import { Obstacle, Vec } from "sightcast" */
/** @import { Cell } from "./lattice.js" */

/**
 * The least and greatest of a piece's settings, and a slider's step. A radius may be unlimited.
 * Angles are in degrees.
 */
export const RANGES = {
  radius: [0, 41, 0.5],
  angle: [0, 360, 1],
  facing: [0, 359, 1],
  eyeHeight: [0, 10, 0.25],
  targetHeight: [0, 10, 0.25],
  acuity: [0.25, 4, 0.25],
};
/** @typedef {keyof typeof RANGES} Setting */
/** @typedef {keyof typeof KINDS} Kind */
/** @typedef {{ kind: Kind, rgb: number[] } & Vec & Record<Setting, number>} Piece */

const KINDS = {
  viewer: { radius: 14, angle: 360 },
  target: { radius: 0, angle: 360 },
  guard: { radius: 15, angle: 70 },
  light: { radius: 9, angle: 360 },
};

/** What keeps the page quick, whoever made the level. */
export const MOST = { side: 256, corners: 2000, pieces: 100, fileMiB: 64 };

const LAYERS = /** @type {const} */ (["ground", "cover", "haze"]);

/** The walls that do not always block. */
export const WALLS = { low: { top: 1 }, hazy: { haze: 0.5 }, window: { openWithin: 2 } };

export const LAMP_COLORS = [
  [1.25, 0.62, 0.22],
  [0.2, 0.55, 1.3],
  [0.8, 0.3, 1.2],
  [0.2, 1.0, 0.6],
];

/**
 * @param {Kind} kind
 * @param {number} x
 * @param {number} y
 * @param {Partial<Piece>} [settings]
 * @returns {Piece}
 */
export function piece(kind, x, y, settings) {
  const usual = { facing: 0, eyeHeight: 1, targetHeight: 1, acuity: 1, rgb: LAMP_COLORS[0] };
  return { kind, x, y, ...KINDS[kind], ...usual, ...settings };
}

/** @type {(value: number, least: number, greatest: number) => number} */
export const clamped = (value, least, greatest) => Math.max(least, Math.min(greatest, value));

/** @type {(value: unknown, range: number[]) => boolean} */
const within = (value, [least, greatest]) =>
  typeof value === "number" && value >= least && value <= greatest;

/** @type {(holds: boolean, otherwise: string) => void} */
export const demand = (holds, otherwise) => {
  if (!holds) throw new RangeError(otherwise);
};

/**
 * All that a scene holds. Past the limit on corners, it stops reading and throws.
 * @param {Scene} scene
 */
export function checkedObstacles(scene) {
  let corners = 0;
  return scene.handles().map((handle) => {
    const obstacle = scene.get(handle);
    corners += obstacle.points.length;
    demand(corners <= MOST.corners, `walls have at most ${MOST.corners} corners`);
    return obstacle;
  });
}

export class Level {
  /** Goes up with every edit to the cells or walls. */
  edition = 0;

  /**
   * @param {Grid} grid
   * @param {Piece[]} pieces the first is the viewer
   */
  constructor(grid, pieces) {
    this.grid = grid;
    this.pieces = pieces;
    this.lattice = grid.hex ? HEXES : SQUARES;
    this.scene = new Scene(grid.hex ? null : grid);
  }

  get viewer() {
    return this.pieces[0];
  }

  /** Of the picture. */
  get size() {
    return this.lattice.sizeOf(this.grid.width, this.grid.height);
  }

  /** @returns {(Obstacle & { handle: number })[]} */
  get obstacles() {
    return this.scene.handles().map((handle) => ({ ...this.scene.get(handle), handle }));
  }

  /** Those of terrain that it has. */
  get layers() {
    return LAYERS.filter((layer) => this.grid.hasTerrain(layer));
  }

  /** @param {Kind} kind */
  all(kind) {
    return this.pieces.filter((each) => each.kind === kind);
  }

  /**
   * @param {Vec} point
   * @returns {Vec} the nearest point on the map, to a hundredth of a cell
   */
  clamp({ x, y }) {
    const { width, height } = this.size;
    /** @type {(at: number, side: number) => number} */
    const along = (at, side) => Math.round(100 * clamped(at, 0, side - 0.01)) / 100;
    return { x: along(x, width), y: along(y, height) };
  }

  /**
   * @param {Vec} point
   * @returns {Cell} the nearest on the map
   */
  cellOf(point) {
    const [x, y] = this.lattice.cellOf(point);
    return [clamped(x, 0, this.grid.width - 1), clamped(y, 0, this.grid.height - 1)];
  }

  /** @param {Vec} point */
  centerOf(point) {
    return this.lattice.centerOf(...this.cellOf(point));
  }

  /** @param {(x: number, y: number) => void} visit */
  forEachCell(visit) {
    const { width, height } = this.grid;
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) visit(x, y);
  }

  empty() {
    this.grid.update(this.grid, false);
    for (const layer of this.layers) this.grid.updateTerrain(layer, this.grid, 0);
    for (const handle of this.scene.handles()) this.scene.remove(handle);
    this.edition++;
  }

  save() {
    const { grid, scene, pieces } = this;
    return JSON.stringify({ grid: [...grid.save()], scene: [...scene.save()], pieces });
  }

  /** @param {string} saved if it comes from outside the page, `check` the result */
  restore(saved) {
    const { grid, scene, pieces } = JSON.parse(saved, (key, value) =>
      key === "radius" ? (value ?? Infinity) : value,
    );
    this.grid = Grid.load(Uint8Array.from(Array.isArray(grid) ? grid : []));
    const tiles = this.grid.hex ? undefined : this.grid;
    this.scene = Scene.load(Uint8Array.from(Array.isArray(scene) ? scene : []), tiles);
    this.pieces = pieces;
    this.edition++;
  }

  /** Throws, naming the cause, if the level is past a limit or makes no sense. */
  check() {
    const { grid, pieces, size } = this;
    demand(Math.max(grid.width, grid.height) <= MOST.side, `a map is at most ${MOST.side} across`);
    checkedObstacles(this.scene);
    demand(Array.isArray(pieces) && pieces[0]?.kind === "viewer", "the viewer is missing");
    demand(pieces.length <= MOST.pieces, `a map holds at most ${MOST.pieces} pieces`);
    const ranges = { ...RANGES, x: [0, size.width], y: [0, size.height] };
    for (const each of pieces) {
      demand(Object.keys(KINDS).includes(each?.kind), "a piece is of an unknown kind");
      const stray = Object.keys(each).some((key) => !Object.hasOwn(piece(each.kind, 0, 0), key));
      demand(!stray, "a piece has an unknown setting");
      for (const [name, range] of Object.entries(ranges)) {
        const value = each[/** @type {Setting} */ (name)];
        const unlimited = name === "radius" && value === Infinity;
        demand(unlimited || within(value, range), `a piece's ${name} is out of range`);
      }
      const isColor = Array.isArray(each.rgb) && each.rgb.length === 3;
      demand(isColor && each.rgb.every((part) => within(part, [0, 4])), "a colour is out of range");
    }
  }
}
