import { sc_color, sc_light_options } from "./abi.js";
import { savedBytes, writeCells } from "./arrays.js";
import { lightOptions } from "./fields.js";
import { BLANK, Mapped, addressOf } from "./owned.js";
import { c, check, out, reserve, shared, u8 } from "./runtime.js";
import { listHandles, loadInto, readPlaces, worldOf } from "./saving.js";
import * as struct from "./struct.js";
import {
  cellArgument,
  handleArgument,
  real,
  rectArgument,
  rectOf,
  writeCell,
  wrongType,
} from "./values.js";
import { View } from "./view.js";
import { CellSettings, worldReader } from "./world.js";

/** @import { Bytes, Layout, Points } from "./arrays.js" */
/** @import { LightOptions, WorldOptions } from "./fields.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Owned } from "./owned.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Area, Color, Handle, Point, Rgb } from "./values.js" */

/** @typedef {NonNullable<LightOptions["falloff"]>} Falloff */
/**
 * An opaque cell shows only the lights on the sides turned to `viewer`; without one, on all sides.
 * @typedef {{ viewer?: Point }} Viewpoint
 */

const beginWorld = worldReader();
const checkViewpoint = struct.onlyKeys("viewer");
const checkTextureOptions = struct.onlyKeys("viewer", "rowStride", "columnStride");
const checkHeedOptions = struct.onlyKeys("threshold");
const checkLimitOptions = struct.onlyKeys("threshold", "darkRadius");
const lights = new CellSettings(
  sc_light_options.sizeof,
  (at) => c.sc_light_defaults(at),
  lightOptions,
  {
    world: (world, owner) => c.sc_lightmap_world(world, owner),
    inCells: () => ({ add: c.sc_lightmap_add_lights, move: c.sc_lightmap_move_lights }),
    inSceneUnits: () => ({ add: c.sc_lightmap_add_lights_at, move: c.sc_lightmap_move_lights_at }),
  },
);

/** @param {Viewpoint} options */
function viewerArgument({ viewer }) {
  if (viewer === undefined) return 0;
  const address = reserve(8);
  writeCell(address, viewer, "viewer", out);
  return address;
}

/** The sum of many lights. Answers are those of the last update. */
export class Lightmap extends Mapped {
  /**
   * @param {Grid | Scene} world a scene needs tiles, or a `cellSize`; with that, lights stand at real
   *   positions, and radii are in scene units
   * @param {WorldOptions} [options]
   */
  constructor(world, options) {
    super();
    if (world === BLANK) return;
    const where = beginWorld(world, options);
    this._create((allocator) => c.sc_lightmap_create(where, allocator, out), c.sc_lightmap_destroy);
    this._borrow(world);
    this._measure(c.sc_lightmap_bounds);
  }

  /** @param {Color} ambient light that every cell gets, at once */
  setAmbient(ambient) {
    const map = this._begin();
    const address = reserve(sc_color.sizeof);
    struct.color.write(address, ambient, "ambient");
    check(c.sc_lightmap_set_ambient(map, address));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {LightOptions & { facing?: Point }} [options]
   */
  addLight(x, y, options = {}) {
    return lights.addOne(this._begin(), x, y, options);
  }

  /**
   * @param {Points} cells
   * @param {LightOptions & { facings?: Points }} [options]
   */
  addLights(cells, options = {}) {
    return lights.addMany(this._begin(), cells, options);
  }

  /**
   * @param {Handle} light
   * @param {number} x
   * @param {number} y
   * @param {Point} [facing] it does not turn unless given
   */
  moveLight(light, x, y, facing) {
    lights.moveOne(this._begin(), light, x, y, facing);
  }

  /**
   * @param {ArrayLike<Handle>} handles
   * @param {Points} cells
   * @param {Points} [facings]
   */
  moveLights(handles, cells, facings) {
    lights.moveMany(this._begin(), handles, cells, facings);
  }

  /**
   * @param {Handle} light
   * @returns {Required<Omit<LightOptions, "color">> & { color: Rgb }}
   */
  getLight(light) {
    return lights.get(this._begin(), light, c.sc_lightmap_get_light);
  }

  /**
   * @param {Handle} light
   * @param {LightOptions} changes options left out keep their values
   */
  setLight(light, changes) {
    lights.change(this._begin(), light, changes, c.sc_lightmap_get_light, c.sc_lightmap_set_light);
  }

  /** @param {Handle} light */
  remove(light) {
    check(c.sc_lightmap_remove(this._begin(), handleArgument(light)));
  }

  /** Recomputes what has changed. */
  update() {
    check(c.sc_lightmap_update(this._begin(), shared.workspace));
  }

  /**
   * The light on a cell, which may be above 1. Off the map is dark.
   * @param {number} x
   * @param {number} y
   * @param {Viewpoint} [options]
   * @returns {Rgb}
   */
  at(x, y, options = {}) {
    const map = this._begin();
    checkViewpoint(options);
    c.sc_lightmap_at(out, map, viewerArgument(options), cellArgument(x, y));
    return struct.color.read(out);
  }

  /**
   * Writes r, g and b for every cell of a window, with 1 and above as 255. For an `ImageData`,
   * `columnStride: 4` leaves the alpha bytes alone.
   * @template {Bytes} [T=Uint8Array]
   * @param {Area} [window] the whole map unless given
   * @param {T} [bytes] a new array unless given
   * @param {Layout & Viewpoint} [options]
   * @returns {T}
   */
  writeBytes(window = this, bytes, options = {}) {
    const map = this._begin();
    checkTextureOptions(options);
    const [viewer, rect] = [viewerArgument(options), rectArgument(window)];
    return writeCells(rectOf(window), 3, bytes, options, (...output) =>
      c.sc_lightmap_write_bytes(map, viewer, rect, shared.workspace, ...output),
    );
  }

  /**
   * The same, uncapped, as three floats a cell, row by row.
   * @param {Area} [window] the whole map unless given
   * @param {Float32Array} [floats] a new array unless given
   * @param {Viewpoint} [options]
   */
  writeFloats(window = this, floats, options = {}) {
    const map = this._begin();
    checkViewpoint(options);
    if (floats !== undefined && !(floats instanceof Float32Array)) {
      throw wrongType("floats", "a Float32Array", floats);
    }
    const { width, height } = rectOf(window);
    const count = Math.min(
      3 * Math.max(width, 0) * Math.max(height, 0),
      floats?.length ?? Infinity,
    );
    const [viewer, rect, address] = [
      viewerArgument(options),
      rectArgument(window),
      reserve(4 * count),
    ];
    check(c.sc_lightmap_write_floats(map, viewer, rect, shared.workspace, address, count));
    floats ??= new Float32Array(count);
    floats.set(new Float32Array(u8.buffer, address, count));
    return floats;
  }

  /**
   * A new view of the lit part of what a viewer at (x, y) sees: the cells that have a channel above
   * `threshold`, and those within `darkRadius`. Both are 0 by default.
   * @param {number} x
   * @param {number} y
   * @param {View} view
   * @param {{ threshold?: number, darkRadius?: number }} [options]
   */
  limit(x, y, view, options = {}) {
    const map = this._begin();
    checkLimitOptions(options);
    const threshold = real(options.threshold ?? 0, "threshold");
    const darkRadius = real(options.darkRadius ?? 0, "darkRadius");
    const cells = View._lend(view);
    return View._take(
      c.sc_lightmap_limit(map, cellArgument(x, y), threshold, darkRadius, shared.workspace, cells),
    );
  }

  /** The handles of all of its lights. */
  lights() {
    return listHandles(c.sc_lightmap_lights, this._begin());
  }

  /**
   * Where things stand and face now.
   * @param {ArrayLike<Handle>} handles
   */
  places(handles) {
    return readPlaces(c.sc_lightmap_places, this._begin(), handles);
  }

  /** All that the light map holds, in a versioned form, without what it borrows. */
  save() {
    const owner = this._begin();
    return savedBytes((...output) => c.sc_lightmap_save(owner, ...output));
  }

  /**
   * @param {Bytes | ArrayBuffer} saved from `save`, in any language
   * @param {Grid | Scene} world
   */
  static load(saved, world) {
    const made = new Lightmap(BLANK);
    loadInto(
      made,
      saved,
      world,
      (from, allocator) => c.sc_lightmap_load(...from, allocator, out),
      c.sc_lightmap_destroy,
    );
    made._measure(c.sc_lightmap_bounds);
    return made;
  }

  /**
   * A light map that holds the same.
   * @param {Grid | Scene} [world] the same unless given
   */
  copy(world = worldOf(this)) {
    return Lightmap.load(this.save(), world);
  }

  /**
   * Makes another light map with the same settings hold all this. It keeps its own world.
   * @param {Lightmap} other
   */
  copyInto(other) {
    check(c.sc_lightmap_copy_into(this._begin(), addressOf(other, Lightmap, "the other")));
  }
}

/**
 * The work of `heedLight`, for a fog or a watch.
 * @internal
 * @param {typeof c.sc_fog_heed_light} heed
 * @param {Owned} owner
 * @param {Lightmap | null} lightmap
 * @param {{ threshold?: number }} options
 */
export function heedLight(heed, owner, lightmap, options) {
  const address = owner._begin();
  checkHeedOptions(options);
  check(heed(address, lightAddress(lightmap), real(options.threshold ?? 0, "threshold")));
  owner._borrowLight(lightmap ?? undefined);
}

/**
 * @internal
 * @param {Lightmap | null} lightmap
 */
export function lightAddress(lightmap) {
  return lightmap === null ? 0 : addressOf(lightmap, Lightmap, "the light map");
}
