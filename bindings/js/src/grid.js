import {
  sc_fov_options,
  sc_layout,
  sc_terrain_layer,
  sc_terrain_options,
  sc_window_format,
} from "./abi.js";
import * as arrays from "./arrays.js";
import { fovOptions, readLineReport, terrainOptions } from "./fields.js";
import { hexArgument } from "./hexes.js";
import { opacity, opaqueArguments } from "./opaque.js";
import { fovArgument, radiusAlone } from "./options.js";
import { BLANK, Mapped, addressOf } from "./owned.js";
import {
  answer,
  begin,
  c,
  check,
  created,
  f64,
  i32,
  out,
  reserve,
  shared,
  u32,
  withProgress,
} from "./runtime.js";
import { ELSEWHERE, checkLayout, onlyKeys } from "./struct.js";
import { checkTerrain, layerArgument, numbersArgument } from "./terrain.js";
import {
  cellArgument,
  named,
  readCell,
  real,
  rectArgument,
  rectOf,
  textArgument,
  whole,
} from "./values.js";
import { View } from "./view.js";

/** @import { Bytes, Layout, Points } from "./arrays.js" */
/** @import { FovOptions, TerrainOptions } from "./fields.js" */
/** @import { HexLayout } from "./hexes.js" */
/** @import { Opaque } from "./opaque.js" */
/** @import { Progress } from "./runtime.js" */
/** @import { Numbers, TerrainLayer } from "./terrain.js" */
/** @import { Area, Vec } from "./values.js" */

/**
 * @typedef {object} BatchExtras
 * @property {Points} [facings] One for each viewer, in place of `facing`.
 * @property {ArrayLike<number>} [radii] One for each viewer, in place of `radius`, which still sizes windows.
 * @property {Progress} [progress]
 */
/** @typedef {FovOptions & BatchExtras} BatchOptions */
/** @typedef {{ [layer in TerrainLayer]?: Numbers } & TerrainOptions} Terrain */
/** @typedef {{ width: number, height: number, opaque?: Opaque, hex?: HexLayout } & Terrain & Layout} GridOptions */
/** @typedef {Pick<FovOptions, "shape" | "eyeHeight" | "targetHeight" | "acuity"> & { rule?: "symmetric" | "solid" }} FireOptions */

const checkGridOptions = onlyKeys(
  "width",
  "height",
  "opaque",
  "hex",
  "rowStride",
  "columnStride",
  ...sc_terrain_layer,
  ...terrainOptions.fields.keys(),
);
const checkTextOptions = onlyKeys("opaque", "hex");
const checkCopyOptions = onlyKeys("hex");
const fireOptions = fovOptions.without("radius", "angle", "facing", "step", "walls");
const batchOptions = fovOptions.and({ facings: ELSEWHERE, radii: ELSEWHERE, progress: ELSEWHERE });
const windowOptions = batchOptions.and({ format: ELSEWHERE });
const exposureOptions = fovOptions.and({ progress: ELSEWHERE });

/** A map of opaque and clear cells. Cell (x, y) is column x of row y. */
export class Grid extends Mapped {
  /** @param {GridOptions} options arrays are copied, and share the layout; without `opaque`, all cells are clear */
  constructor(options) {
    super();
    if (options === BLANK) return;
    begin();
    checkGridOptions(options);
    const [width, height] = [whole(options?.width, "width"), whole(options?.height, "height")];
    this.#create((allocator) => c.sc_grid_create(width, height, allocator, out), options.hex);
    this._finish(() => {
      const { opaque, rowStride, columnStride, hazeHeight, wallHeight } = options;
      const layout = { rowStride, columnStride };
      if (opaque !== undefined) this.update(this.bounds, opaque, layout);
      for (const layer of sc_terrain_layer) {
        const numbers = options[layer];
        if (numbers !== undefined) this.updateTerrain(layer, this.bounds, numbers, layout);
      }
      this.setTerrainOptions({ hazeHeight, wallHeight });
    });
  }

  /**
   * @param {(allocator: number) => number} create makes a C grid
   * @param {HexLayout} [hex] a grid keeps its layout for life, so it is swapped for a copy in this
   */
  #create(create, hex) {
    const layout = hexArgument(hex ?? "square");
    this._create((allocator) => {
      if (hex === undefined) return create(allocator);
      const squares = created(create(allocator));
      const status = c.sc_grid_copy(squares, layout, allocator, out);
      c.sc_grid_destroy(squares);
      return status;
    }, c.sc_grid_destroy);
    this._measure(c.sc_grid_bounds);
    return this;
  }

  /**
   * One line a row, one character a cell. Short lines are padded with clear cells.
   * @param {string} text
   * @param {{ opaque?: string, hex?: HexLayout }} [options] `opaque` has the characters that block sight; default `"#"`
   */
  static fromText(text, options = {}) {
    begin();
    checkTextOptions(options);
    const opaque = options.opaque === undefined ? 0 : textArgument(options.opaque, "opaque");
    return new Grid(BLANK).#create(
      (allocator) => c.sc_grid_from_text(textArgument(text, "the text"), opaque, allocator, out),
      options.hex,
    );
  }

  /** @param {Bytes | ArrayBuffer} saved from `save`, in any language */
  static load(saved) {
    begin();
    return new Grid(BLANK).#create((allocator) =>
      c.sc_grid_load(...arrays.savedArgument(saved), allocator, out),
    );
  }

  /**
   * A grid with the same cells and terrain.
   * @param {{ hex?: HexLayout | "square" }} [options] another layout for it
   */
  copy(options = {}) {
    checkCopyOptions(options);
    const layout = hexArgument(options.hex ?? this.hex ?? "square");
    const grid = this._begin();
    return new Grid(BLANK).#create((allocator) => c.sc_grid_copy(grid, layout, allocator, out));
  }

  /** The layout of its hexes, or `undefined` if its cells are squares. */
  get hex() {
    const name = sc_layout[c.sc_grid_layout(this._begin())];
    return name === "square" ? undefined : name;
  }

  /** The grid in a versioned form that is the same on every platform. */
  save() {
    const grid = this._begin();
    return arrays.savedBytes((...output) => c.sc_grid_save(grid, ...output));
  }

  /** How many cells are opaque. */
  get count() {
    return c.sc_grid_count(this._begin());
  }

  /**
   * Whether a cell is opaque; false off the map.
   * @param {number} x
   * @param {number} y
   */
  get(x, y) {
    return c.sc_grid_get(this._begin(), cellArgument(x, y)) !== 0;
  }

  /**
   * Scenes, watches, fogs and light maps on this grid notice the edit.
   * @param {number} x
   * @param {number} y
   * @param {boolean} opaque
   */
  set(x, y, opaque) {
    check(c.sc_grid_set(this._begin(), cellArgument(x, y), opacity(opaque, "opaque")));
  }

  /**
   * Replaces a rectangle on the map.
   * @param {Area} rect
   * @param {Opaque} opaque a function is given the map's coordinates
   * @param {Layout} [layout] of an array
   */
  update(rect, opaque, layout = {}) {
    checkLayout(layout);
    const area = rectOf(rect);
    const pass = opaqueArguments(area, this.bounds, opaque, layout);
    check(c.sc_grid_update(this._begin(), rectArgument(area), ...pass()));
  }

  /**
   * Writes 1 for each opaque cell of a rectangle on the map, and 0 for each clear one.
   * @template {Bytes} [T=Uint8Array]
   * @param {Area} [rect] the whole map unless given
   * @param {T} [bytes] a new array unless given
   * @param {Layout} [layout]
   * @returns {T}
   */
  writeBytes(rect = this, bytes, layout = {}) {
    const area = rectOf(rect);
    const grid = this._begin();
    checkLayout(layout);
    return arrays.writeCells(area, 1, bytes, layout, (...output) =>
      c.sc_grid_write_bytes(grid, rectArgument(area), ...output),
    );
  }

  /**
   * Whether the grid has a layer of terrain. The first edit adds it.
   * @param {TerrainLayer} layer
   */
  hasTerrain(layer) {
    return c.sc_grid_has_terrain(this._begin(), layerArgument(layer)) !== 0;
  }

  /**
   * A cell's number, as it was rounded; 0 off the map, or if the layer is absent.
   * @param {TerrainLayer} layer
   * @param {number} x
   * @param {number} y
   */
  getTerrain(layer, x, y) {
    return c.sc_grid_get_terrain(this._begin(), layerArgument(layer), cellArgument(x, y));
  }

  /**
   * A layer's numbers in a rectangle on the map, row by row.
   * @param {TerrainLayer} layer
   * @param {Area} [rect] the whole map unless given
   */
  writeTerrain(layer, rect = this) {
    const area = rectOf(rect);
    arrays.checkOnMap(area, this.bounds);
    const grid = this._begin();
    const count = area.width * area.height;
    const values = reserve(8 * count);
    check(c.sc_grid_write_terrain(grid, layerArgument(layer), rectArgument(area), values, count));
    return f64.slice(values >> 3, (values >> 3) + count);
  }

  /**
   * Scenes, watches, fogs and light maps on this grid notice the edit.
   * @param {TerrainLayer} layer
   * @param {number} x
   * @param {number} y
   * @param {number} value
   */
  setTerrain(layer, x, y, value) {
    const grid = this._begin();
    const [which, cell] = [layerArgument(layer), cellArgument(x, y)];
    checkTerrain(c.sc_grid_set_terrain(grid, which, cell, real(value, layer)), layer, cell);
  }

  /**
   * Replaces a rectangle of a layer. If a number is `NaN` or out of range, nothing changes.
   * @param {TerrainLayer} layer
   * @param {Area} rect
   * @param {Numbers} numbers a function is given the map's coordinates
   * @param {Layout} [layout] of an array
   */
  updateTerrain(layer, rect, numbers, layout = {}) {
    checkLayout(layout);
    const [which, area] = [layerArgument(layer), rectOf(rect)];
    const pass = numbersArgument(layer, area, this.bounds, numbers, layout);
    const status = c.sc_grid_update_terrain(this._begin(), which, rectArgument(area), pass(), out);
    checkTerrain(status, layer, out);
  }

  /**
   * Takes a layer away, and frees its memory.
   * @param {TerrainLayer} layer
   */
  removeTerrain(layer) {
    check(c.sc_grid_remove_terrain(this._begin(), layerArgument(layer)));
  }

  /** @returns {Readonly<Required<TerrainOptions>>} */
  get terrainOptions() {
    c.sc_grid_terrain_options(out, this._begin());
    return Object.freeze(terrainOptions.read(out));
  }

  /** @param {TerrainOptions} changes options left out keep their values */
  setTerrainOptions(changes) {
    const grid = this._begin();
    const options = reserve(sc_terrain_options.sizeof);
    c.sc_grid_terrain_options(options, grid);
    check(c.sc_grid_set_terrain_options(grid, terrainOptions.write(options, changes)));
  }

  /**
   * The cells seen from the centre of cell (x, y).
   * @param {number} x
   * @param {number} y
   * @param {FovOptions} [options]
   */
  fov(x, y, options) {
    const radius = radiusAlone(options);
    const grid = this._begin();
    const how = radius === undefined ? fovArgument(options) : 0;
    return View._see(grid, whole(x, "a cell's x"), whole(y, "a cell's y"), how, radius ?? 0);
  }

  /**
   * Whether the field of view from (x, y) would hold the target, at the cost of a line.
   * @param {number} x
   * @param {number} y
   * @param {number} targetX
   * @param {number} targetY
   * @param {FovOptions} [options]
   */
  los(x, y, targetX, targetY, options) {
    const grid = this._begin();
    const target = cellArgument(targetX, targetY);
    return answer(c.sc_los(grid, cellArgument(x, y), target, fovArgument(options), out));
  }

  /**
   * `los` with its reasons: what stopped the line, the target's cover, and the haze.
   * @param {number} x
   * @param {number} y
   * @param {number} targetX
   * @param {number} targetY
   * @param {FovOptions} [options]
   */
  trace(x, y, targetX, targetY, options) {
    const grid = this._begin();
    const target = cellArgument(targetX, targetY);
    check(c.sc_trace(grid, cellArgument(x, y), target, fovArgument(options), out));
    return readLineReport(out);
  }

  /**
   * The cells that a missile crosses after leaving (x, y), up to the target or what stops it.
   * @param {number} x
   * @param {number} y
   * @param {number} targetX
   * @param {number} targetY
   * @param {FireOptions} [options]
   * @returns {Vec[]}
   */
  lineOfFire(x, y, targetX, targetY, options = {}) {
    const { width, height } = this.bounds;
    const grid = this._begin();
    const how = fovArgument(options, fireOptions);
    const [from, to] = [cellArgument(x, y), cellArgument(targetX, targetY)];
    const cells = reserve(8 * (width + height));
    const count = created(c.sc_line_of_fire_with(grid, from, to, how, cells, width + height, out));
    return arrays.readEach(cells, count, 8, readCell);
  }

  /**
   * Begins a batch.
   * @param {Points} viewers
   * @param {BatchOptions} options
   */
  #batch(viewers, options, struct = batchOptions) {
    const grid = this._begin();
    const fov = fovArgument(options, struct);
    const { address: cells, count } = arrays.cellsArgument(viewers, "viewers");
    if (options.radii !== undefined) {
      const radii = arrays.realsArgument(options.radii, count, "radii");
      u32[(fov + sc_fov_options.radii) >> 2] = radii;
    }
    return { grid, fov, cells, count, facings: arrays.facingsArgument(options.facings, count) };
  }

  /**
   * Element i is 1 if viewer i sees target i, and 0 if not.
   * @param {Points} viewers
   * @param {Points} targets
   * @param {BatchOptions} [options]
   */
  losBatch(viewers, targets, options = {}) {
    const { grid, fov, cells, count, facings } = this.#batch(viewers, options);
    const ends = arrays.matching(arrays.cellsArgument(targets, "targets"), count, "targets");
    const seen = reserve(count);
    withProgress(options.progress, () =>
      c.sc_los_batch(grid, cells, ends, facings, count, fov, shared.workspace, seen),
    );
    return arrays.readBytes(seen, count);
  }

  /**
   * One square window for each viewer, centred on it, back to back in `windows`. Each is `side`
   * cells across and `size` bytes long.
   * @param {Points} viewers
   * @param {BatchOptions & { radius: number, format?: "bytes" | "bits" }} options
   */
  fovWindows(viewers, options) {
    const { grid, fov, cells, count, facings } = this.#batch(viewers, options ?? {}, windowOptions);
    const format = named(sc_window_format, options?.format ?? "bytes", "format");
    const size = created(c.sc_fov_window_size(fov, format, out + 4, out));
    const side = i32[(out >> 2) + 1];
    const windows = reserve(size * count);
    withProgress(options.progress, () =>
      c.sc_fov_windows(
        grid,
        cells,
        facings,
        count,
        fov,
        format,
        shared.workspace,
        windows,
        size * count,
      ),
    );
    return { side, size, windows: arrays.readBytes(windows, size * count) };
  }

  /**
   * Who sees whom among the points, as sorted indices: `[viewer0, target0, viewer1, ...]`.
   * @param {Points} points
   * @param {BatchOptions} [options]
   */
  losPairs(points, options = {}) {
    const { grid, fov, cells, count, facings } = this.#batch(points, options);
    withProgress(options.progress, () =>
      c.sc_los_pairs(grid, cells, facings, count, fov, shared.workspace, out, out + 4),
    );
    return arrays.readWords(u32[out >> 2], 2 * u32[(out >> 2) + 1]);
  }

  /**
   * Element `y * width + x` is how many clear cells see the clear cell (x, y), itself included.
   * @param {FovOptions & { progress?: Progress }} [options]
   */
  exposure(options = {}) {
    const size = this.width * this.height;
    const grid = this._begin();
    const [fov, counts] = [fovArgument(options, exposureOptions), reserve(4 * size)];
    withProgress(options.progress, () => c.sc_exposure(grid, fov, shared.workspace, counts, size));
    return arrays.readWords(counts, size);
  }

  /**
   * The same, counting only the given watchers.
   * @param {Points} watchers
   * @param {BatchOptions} [options]
   */
  exposureFrom(watchers, options = {}) {
    const size = this.width * this.height;
    const { grid, fov, cells, count, facings } = this.#batch(watchers, options);
    const counts = reserve(4 * size);
    withProgress(options.progress, () =>
      c.sc_exposure_from(grid, cells, facings, count, fov, shared.workspace, counts, size),
    );
    return arrays.readWords(counts, size);
  }

  /**
   * Gives a grid of the same size and layout these cells and terrain, as an edit of it.
   * @param {Grid} other
   */
  copyInto(other) {
    check(c.sc_grid_copy_into(this._begin(), addressOf(other, Grid, "the other")));
  }
}
