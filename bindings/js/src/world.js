// What watch, fog and light share.
import { sc_world } from "./abi.js";
import {
  cellsArgument,
  facingsArgument,
  handlesArgument,
  matching,
  newHandle,
  newHandles,
  vecsArgument,
} from "./arrays.js";
import { worldOptions } from "./fields.js";
import { Grid } from "./grid.js";
import { addressOf } from "./owned.js";
import { begin, c, check, f64, out, reserve } from "./runtime.js";
import { Scene } from "./scene.js";
import { ELSEWHERE } from "./struct.js";
import { cellArgument, handleArgument, vecArgument, writeU64, wrongType } from "./values.js";

/** @import { Points, Span } from "./arrays.js" */
/** @import { WorldOptions } from "./fields.js" */
/** @import { Field, Struct } from "./struct.js" */
/** @import { Handle, Point } from "./values.js" */

/**
 * Makes a function that begins a create call, and gives the address of its `sc_world`.
 * @param {Record<string, Field>} extras the constructor's own options
 */
export function worldReader(extras = {}) {
  const onGrid = worldOptions.without("layers").and(extras);
  const onScene = worldOptions.without("rule", "step").and(extras);
  return (/** @type {Grid | Scene} */ world, /** @type {WorldOptions | undefined} */ options) => {
    begin();
    const address = reserve(sc_world.sizeof);
    if (world instanceof Grid) {
      c.sc_world_of_grid(address, addressOf(world, Grid, "the world"));
      return onGrid.write(address, options, "the options for a grid");
    }
    if (!(world instanceof Scene)) throw wrongType("the world", "a Grid or a Scene", world);
    c.sc_world_of_scene(address, addressOf(world, Scene, "the world"));
    return onScene.write(address, options, "the options for a scene");
  };
}

/** The options of one kind of thing that is added by handle: eyes, targets, units or lights. */
export class Settings {
  /**
   * @param {number} size of the C struct
   * @param {(address: number) => void} defaults
   * @param {Struct} struct
   */
  constructor(size, defaults, struct) {
    this.size = size;
    this.defaults = defaults;
    this.struct = struct;
  }

  /**
   * @param {object | undefined} options
   * @param {Struct} struct
   */
  argument(options, struct = this.struct) {
    const address = reserve(this.size);
    this.defaults(address);
    return struct.write(address, options);
  }

  /**
   * @param {number} owner
   * @param {Handle} handle
   * @param {typeof c.sc_fog_get_unit} get
   */
  #fetch(owner, handle, get) {
    const address = reserve(this.size);
    check(get(owner, handleArgument(handle), address));
    return address;
  }

  /**
   * @param {number} owner
   * @param {Handle} handle
   * @param {typeof c.sc_fog_get_unit} get
   */
  get(owner, handle, get) {
    return this.struct.read(this.#fetch(owner, handle, get));
  }

  /**
   * Changes the options that are given, and keeps the rest.
   * @param {number} owner
   * @param {Handle} handle
   * @param {object} changes
   * @param {typeof c.sc_fog_get_unit} get
   * @param {typeof c.sc_fog_set_unit} set
   * @param {Struct} struct
   */
  change(owner, handle, changes, get, set, struct = this.struct) {
    const address = struct.write(this.#fetch(owner, handle, get), changes);
    check(set(owner, handleArgument(handle), address));
  }
}

/** How the places of units and lights are passed: as cells, or in scene units as positions. */
const IN_CELLS = {
  one: cellArgument,
  many: (/** @type {Points} */ cells) => cellsArgument(cells, "cells"),
};
const IN_SCENE_UNITS = {
  one: (/** @type {number} */ x, /** @type {number} */ y) => vecArgument([x, y], "the position"),
  many: (/** @type {Points} */ positions) => vecsArgument(positions, "positions"),
};

/**
 * The C calls that place one kind of thing. They are behind functions, as `c` is set by `init`.
 * @typedef {object} PlacingCalls
 * @property {typeof c.sc_fog_world} world
 * @property {() => { add: typeof c.sc_fog_add_units, move: typeof c.sc_fog_move_units }} inCells
 * @property {PlacingCalls["inCells"]} inSceneUnits
 */

/** The same as `Settings` for units and lights, which are added and moved alike. */
export class CellSettings extends Settings {
  #withFacing = this.struct.and({ facing: ELSEWHERE });
  #withFacings = this.struct.and({ facings: ELSEWHERE });
  #calls;

  /**
   * @param {number} size of the C struct
   * @param {(address: number) => void} defaults
   * @param {Struct} struct
   * @param {PlacingCalls} calls
   */
  constructor(size, defaults, struct, calls) {
    super(size, defaults, struct);
    this.#calls = calls;
  }

  /**
   * How an owner's places are passed, and the calls that take such places.
   * @param {number} owner
   */
  #placing(owner) {
    this.#calls.world(out, owner);
    return f64[(out + sc_world.cell_size) >> 3] > 0
      ? { places: IN_SCENE_UNITS, calls: this.#calls.inSceneUnits() }
      : { places: IN_CELLS, calls: this.#calls.inCells() };
  }

  /**
   * @param {number} owner
   * @param {number} x
   * @param {number} y
   * @param {{ facing?: Point }} options
   */
  addOne(owner, x, y, options) {
    const { places, calls } = this.#placing(owner);
    const place = places.one(x, y);
    const how = this.argument(options, this.#withFacing);
    return newHandle(calls.add(owner, place, facingArgument(options.facing), 1, how, out));
  }

  /**
   * @param {number} owner
   * @param {Points} points
   * @param {{ facings?: Points }} options
   */
  addMany(owner, points, options) {
    const { places, calls } = this.#placing(owner);
    const { address, count } = places.many(points);
    const how = this.argument(options, this.#withFacings);
    const facings = facingsArgument(options.facings, count);
    return newHandles(count, (handles) => calls.add(owner, address, facings, count, how, handles));
  }

  /**
   * @param {number} owner
   * @param {Handle} handle
   * @param {number} x
   * @param {number} y
   * @param {Point | undefined} facing
   */
  moveOne(owner, handle, x, y, facing) {
    const { places, calls } = this.#placing(owner);
    moveOne(calls.move, owner, handle, places.one(x, y), facing);
  }

  /**
   * @param {number} owner
   * @param {ArrayLike<Handle>} handles
   * @param {Points} points
   * @param {Points | undefined} facings
   */
  moveMany(owner, handles, points, facings) {
    const { places, calls } = this.#placing(owner);
    moveMany(calls.move, owner, handles, places.many(points), facings);
  }
}

/** @param {Point | undefined} facing */
export function facingArgument(facing) {
  return facing === undefined ? 0 : vecArgument(facing, "facing");
}

/**
 * Moves one thing through a C call for many.
 * @param {typeof c.sc_fog_move_units} move
 * @param {number} owner
 * @param {Handle} handle
 * @param {number} place the address of a cell or a point
 * @param {Point | undefined} facing
 */
export function moveOne(move, owner, handle, place, facing) {
  const handles = reserve(8);
  writeU64(handles, handle, "a handle");
  check(move(owner, handles, place, facingArgument(facing), 1));
}

/**
 * @param {typeof c.sc_fog_move_units} move
 * @param {number} owner
 * @param {ArrayLike<Handle>} handles
 * @param {Span} places cells or points
 * @param {Points | undefined} facings
 */
export function moveMany(move, owner, handles, places, facings) {
  const { address, count } = handlesArgument(handles, "handles");
  const at = matching(places, count, "places");
  check(move(owner, address, at, facingsArgument(facings, count), count));
}
