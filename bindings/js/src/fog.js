import { sc_fog_state, sc_unit_options } from "./abi.js";
import { lengthOf, savedArgument, savedBytes, writeCells } from "./arrays.js";
import { unitOptions } from "./fields.js";
import { heedLight, lightAddress } from "./lightmap.js";
import { BLANK, Mapped, addressOf } from "./owned.js";
import { c, check, out, shared } from "./runtime.js";
import { listHandles, loadInto, readPlaces, worldOf } from "./saving.js";
import * as struct from "./struct.js";
import {
  bytesArgument,
  cellArgument,
  handleArgument,
  mask,
  named,
  rectArgument,
  rectOf,
  whole,
  wrongType,
} from "./values.js";
import { View } from "./view.js";
import { CellSettings, worldReader } from "./world.js";

/** @import { Bytes, Layout, Points } from "./arrays.js" */
/** @import { UnitOptions, WorldOptions } from "./fields.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Lightmap } from "./lightmap.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Area, Handle, Point } from "./values.js" */

/** @typedef {(typeof sc_fog_state)[number]} FogState */

const beginWorld = worldReader({ teamCount: struct.ELSEWHERE });
const checkTextureOptions = struct.onlyKeys("shades", "rowStride", "columnStride");
const units = new CellSettings(
  sc_unit_options.sizeof,
  (at) => c.sc_unit_defaults(at),
  unitOptions,
  {
    world: (world, owner) => c.sc_fog_world(world, owner),
    inCells: () => ({ add: c.sc_fog_add_units, move: c.sc_fog_move_units }),
    inSceneUnits: () => ({ add: c.sc_fog_add_units_at, move: c.sc_fog_move_units_at }),
  },
);

/** @param {FogState} state */
const stateArgument = (state) => named(sc_fog_state, state, "the state");

/** @param {ArrayLike<number> | undefined} shades */
function shadesArgument(shades) {
  if (shades === undefined) return 0;
  if (
    lengthOf(shades, "shades") !== 3 ||
    Array.from(shades).some((shade) => shade !== (shade & 255))
  ) {
    throw wrongType("shades", "three whole numbers from 0 to 255", shades);
  }
  return bytesArgument(shades);
}

/** What each team sees and has seen. Answers are those of the last update. */
export class Fog extends Mapped {
  /**
   * @param {Grid | Scene} world a scene needs tiles, or a `cellSize`; with that, units stand at real
   *   positions, and radii are in scene units
   * @param {WorldOptions & { teamCount?: number }} [options] 1 to 32 teams; default 1
   */
  constructor(world, options) {
    super();
    if (world === BLANK) return;
    const where = beginWorld(world, options);
    const teamCount = whole(options?.teamCount ?? 1, "teamCount");
    this._create(
      (allocator) => c.sc_fog_create(where, teamCount, allocator, out),
      c.sc_fog_destroy,
    );
    this._borrow(world);
    this._measure(c.sc_fog_bounds);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {UnitOptions & { facing?: Point }} [options]
   */
  addUnit(x, y, options = {}) {
    return units.addOne(this._begin(), x, y, options);
  }

  /**
   * @param {Points} cells
   * @param {UnitOptions & { facings?: Points }} [options]
   */
  addUnits(cells, options = {}) {
    return units.addMany(this._begin(), cells, options);
  }

  /**
   * @param {Handle} unit
   * @param {number} x
   * @param {number} y
   * @param {Point} [facing] it does not turn unless given
   */
  moveUnit(unit, x, y, facing) {
    units.moveOne(this._begin(), unit, x, y, facing);
  }

  /**
   * @param {ArrayLike<Handle>} handles
   * @param {Points} cells
   * @param {Points} [facings]
   */
  moveUnits(handles, cells, facings) {
    units.moveMany(this._begin(), handles, cells, facings);
  }

  /**
   * @param {Handle} unit
   * @returns {Required<UnitOptions>}
   */
  getUnit(unit) {
    return units.get(this._begin(), unit, c.sc_fog_get_unit);
  }

  /**
   * @param {Handle} unit
   * @param {UnitOptions} changes options left out keep their values
   */
  setUnit(unit, changes) {
    units.change(this._begin(), unit, changes, c.sc_fog_get_unit, c.sc_fog_set_unit);
  }

  /** @param {Handle} unit */
  remove(unit) {
    check(c.sc_fog_remove(this._begin(), handleArgument(unit)));
  }

  /**
   * From the next update on, sees only what is lit above `threshold`, which is 0 by default, or
   * within a `darkRadius`. Update the light map first.
   * @param {Lightmap | null} lightmap null sees without light again
   * @param {{ threshold?: number }} [options]
   */
  heedLight(lightmap, options = {}) {
    heedLight(c.sc_fog_heed_light, this, lightmap, options);
  }

  /** Recomputes what has changed. */
  update() {
    check(c.sc_fog_update(this._begin(), shared.workspace));
  }

  /**
   * At once makes cells explored (a map was found) or unseen (it was forgotten).
   * @param {number} teams a bit each
   * @param {Area} rect
   * @param {"explored" | "unseen"} state
   */
  markRect(teams, rect, state) {
    check(
      c.sc_fog_mark_rect(
        this._begin(),
        mask(teams, "teams"),
        rectArgument(rect),
        stateArgument(state),
      ),
    );
  }

  /**
   * The same for the cells of a view.
   * @param {number} teams a bit each
   * @param {View} view
   * @param {"explored" | "unseen"} state
   */
  markView(teams, view, state) {
    check(
      c.sc_fog_mark_view(
        this._begin(),
        mask(teams, "teams"),
        View._lend(view),
        stateArgument(state),
      ),
    );
  }

  /**
   * A cell's state; `"unseen"` off the map, or for a team that does not exist.
   * @param {number} team
   * @param {number} x
   * @param {number} y
   * @returns {FogState}
   */
  at(team, x, y) {
    return sc_fog_state[c.sc_fog_at(this._begin(), whole(team, "team"), cellArgument(x, y))];
  }

  /**
   * The cells that are in one state.
   * @param {number} team
   * @param {FogState} state
   */
  view(team, state) {
    return View._take(
      c.sc_fog_view(this._begin(), whole(team, "team"), stateArgument(state), shared.view),
    );
  }

  /**
   * The cells to redraw: those whose state the last update changed.
   * @param {number} team
   */
  changes(team) {
    return View._take(c.sc_fog_changes(this._begin(), whole(team, "team"), shared.view));
  }

  /**
   * A texture: for every cell of a window, the shade of unseen, explored or visible.
   * @template {Bytes} [T=Uint8Array]
   * @param {number} team
   * @param {Area} [window] the whole map unless given
   * @param {T} [bytes] a new array unless given
   * @param {Layout & { shades?: ArrayLike<number> }} [options] `shades` is `[0, 1, 2]` by default
   * @returns {T}
   */
  writeBytes(team, window = this, bytes, options = {}) {
    const fog = this._begin();
    checkTextureOptions(options);
    const [rect, shades] = [rectArgument(window), shadesArgument(options.shades)];
    return writeCells(rectOf(window), 1, bytes, options, (...output) =>
      c.sc_fog_write_bytes(fog, whole(team, "team"), rect, shades, ...output),
    );
  }

  /** Every team's explored cells. Units are not saved. */
  save() {
    const fog = this._begin();
    return savedBytes((...output) => c.sc_fog_save(fog, ...output));
  }

  /** @param {Bytes | ArrayBuffer} saved by a fog of the same size and team count */
  load(saved) {
    check(c.sc_fog_load(this._begin(), ...savedArgument(saved)));
  }

  /** The handles of all of its units. */
  units() {
    return listHandles(c.sc_fog_units, this._begin());
  }

  /**
   * Where things stand and face now.
   * @param {ArrayLike<Handle>} handles
   */
  places(handles) {
    return readPlaces(c.sc_fog_places, this._begin(), handles);
  }

  /** All that the fog holds, in a versioned form, without what it borrows. */
  saveWhole() {
    const owner = this._begin();
    return savedBytes((...output) => c.sc_fog_save_whole(owner, ...output));
  }

  /**
   * @param {Bytes | ArrayBuffer} saved from `saveWhole`, in any language
   * @param {Grid | Scene} world
   * @param {Lightmap | null} [lightmap] the one that it heeded, if any
   */
  static loadWhole(saved, world, lightmap = null) {
    const made = new Fog(BLANK);
    loadInto(
      made,
      saved,
      world,
      (from, allocator) => c.sc_fog_load_whole(...from, lightAddress(lightmap), allocator, out),
      c.sc_fog_destroy,
    );
    made._borrowLight(lightmap ?? undefined);
    made._measure(c.sc_fog_bounds);
    return made;
  }

  /**
   * A fog that holds the same.
   * @param {Grid | Scene} [world] the same unless given
   * @param {Lightmap | null} [lightmap] likewise
   */
  copy(
    world = worldOf(this),
    lightmap = /** @type {Lightmap | undefined} */ (this._borrowed("light")),
  ) {
    return Fog.loadWhole(this.saveWhole(), world, lightmap);
  }

  /**
   * Makes another fog with the same settings hold all this. It keeps its own world.
   * @param {Fog} other
   */
  copyInto(other) {
    check(c.sc_fog_copy_into(this._begin(), addressOf(other, Fog, "the other")));
  }
}
