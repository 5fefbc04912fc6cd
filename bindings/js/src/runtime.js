// The WebAssembly instance, its memory, and the scratch space in which calls pass their data.
import { LARGEST_STRUCT, sc_status } from "./abi.js";
import { charge } from "./ballast.js";
import { SLAB_WORDS, open } from "./slab.js";

/** A refusal by the library. Its message is the library's own text. */
export class SightcastError extends Error {
  /**
   * @param {(typeof sc_status)[number]} code
   * @param {number} [index]
   * @param {{ layer: string, cell: { x: number, y: number } }} [place]
   */
  constructor(code, index, place) {
    const text = textAt(c.sc_status_text(sc_status.indexOf(code)));
    const where = place ? `${place.layer} at (${place.cell.x}, ${place.cell.y}): ` : "";
    super(index === undefined ? where + text : `${text} (element ${index})`);
    this.name = "SightcastError";
    /** The C status, such as `"SC_ERROR_RADIUS"`. */
    this.code = code;
    /** The first element that a batch refused, if one was at fault. */
    this.index = index;
    /** The layer of terrain that was refused, if one was. */
    this.layer = place?.layer;
    /** The cell of that layer that was at fault. */
    this.cell = place?.cell;
  }
}

/**
 * What the module has beside the library's functions. See build/glue.c and build/blocks.c.
 * @typedef {object} Glue
 * @property {() => void} _initialize
 * @property {(size: number) => number} malloc
 * @property {(address: number) => void} free
 * @property {(account: number) => number} js_allocator
 * @property {(workspace: number, report: number) => void} js_report_progress
 * @property {(options: number) => void} js_fov_defaults
 * @property {(grid: number, x: number, y: number, options: number, radius: number, view: number, rows: number) => number} js_fov
 * @property {(rows: number, corner: number, height: number, list: number) => number} js_list_cells
 */

/**
 * The C functions.
 * @type {import("./abi.js").Calls & Glue}
 */
export let c;

// These are replaced whenever memory grows, so read them after the call that may allocate.
export let u8 = new Uint8Array();
export let i32 = new Int32Array();
export let u32 = new Uint32Array();
export let f64 = new Float64Array();

/** The C workspace, view and polygon that all calls share. Results are copied out of them. */
export const shared = { workspace: 0, view: 0, otherView: 0, polygon: 0 };

/** The one list of cells, room for the rows that it is made from, and whether a `forEach` is visiting it. */
export const list = { address: 0, rows: 0, busy: false };

/** Where a call leaves a result of at most one struct. */
export let out = 0;

const OUT_BYTES = 16 * Math.ceil(LARGEST_STRUCT / 16);
const SCRATCH_BYTES = 65536;
const LIST_BYTES = 4 * (32 * 32 + 8);
const MAX_BYTES = 2 ** 31 - 1;
const scratch = { start: 0, next: 0, end: 0, spills: /** @type {number[]} */ ([]) };

/** Why no call can be made now; empty when one can. */
let refusal = "call `await init()` before using Sightcast";

/** @type {(done: number) => boolean} */
let onProgress;

/** @param {WebAssembly.Module} module */
export async function instantiate(module) {
  const grown = () => {
    const { buffer } = /** @type {WebAssembly.Memory} */ (exports.memory);
    u8 = new Uint8Array(buffer);
    i32 = new Int32Array(buffer);
    u32 = new Uint32Array(buffer);
    f64 = new Float64Array(buffer);
    open.slab.words = new Int32Array(buffer, open.address, SLAB_WORDS);
  };
  const progress = (/** @type {number} */ done) => onProgress(done);
  const { exports } = await WebAssembly.instantiate(module, { env: { charge, grown, progress } });
  // A copy, because engines keep the exports as a dictionary, which is slow to call through.
  c = /** @type {typeof c} */ (Object.fromEntries(Object.entries(exports)));
  c._initialize();
  open.address = c.malloc(4 * SLAB_WORDS);
  list.address = c.malloc(LIST_BYTES);
  list.rows = c.malloc(4 * 32);
  grown();
  out = c.malloc(OUT_BYTES + SCRATCH_BYTES);
  scratch.start = out + OUT_BYTES;
  scratch.end = scratch.start + SCRATCH_BYTES;
  shared.workspace = created(c.sc_workspace_create(0, out));
  shared.view = created(c.sc_view_create(0, out));
  shared.otherView = created(c.sc_view_create(0, out));
  shared.polygon = created(c.sc_polygon_create(0, out));
  refusal = "";
}

/** Starts a call that needs no scratch space. */
export function ready() {
  if (refusal !== "") throw new Error(refusal);
}

/** Starts a call, and takes back the scratch space of the one before. */
export function begin() {
  ready();
  scratch.next = scratch.start;
  if (scratch.spills.length > 0) scratch.spills.splice(0).forEach((address) => c.free(address));
}

/**
 * Runs the user's code, which may make calls of its own, in the middle of a call.
 * @template T
 * @param {() => T} run
 */
export function nested(run) {
  const outer = { ...scratch };
  Object.assign(scratch, { start: scratch.next, spills: [] });
  try {
    return run();
  } finally {
    begin();
    Object.assign(scratch, outer);
  }
}

/**
 * The address of scratch space that lasts until the next call begins.
 * @param {number} size in bytes
 */
export function reserve(size) {
  const address = scratch.next;
  if (size > scratch.end - address) return spill(size);
  scratch.next = (address + size + 7) & ~7;
  return address;
}

/** @param {number} size */
function spill(size) {
  const address = size <= MAX_BYTES ? c.malloc(size) : 0;
  if (address === 0) throw new SightcastError("SC_ERROR_MEMORY");
  scratch.spills.push(address);
  return address;
}

/** @param {number} status */
export function check(status) {
  if (status !== 0) throw new SightcastError(sc_status[status]);
}

/** @param {number} status of a call whose error may be due to one element */
export function checkBatch(status) {
  if (status === 0) return;
  const index = c.sc_workspace_bad_index(shared.workspace);
  throw new SightcastError(sc_status[status], index < 0 ? undefined : index);
}

/** @param {number} status of a call that wrote an address or a size to `out` */
export function created(status) {
  check(status);
  return u32[out >> 2];
}

/** @param {number} status of a call that wrote a bool to `out` */
export function answer(status) {
  check(status);
  return u8[out] !== 0;
}

/** @param {number} address of a C string */
export function textAt(address) {
  return new TextDecoder().decode(u8.subarray(address, u8.indexOf(0, address)));
}

/**
 * Told the share of a long call that is done, 0 to 1. Returning `false` cancels the call.
 * @typedef {(done: number) => boolean | void} Progress
 */

/**
 * Makes a batch call that reports to `progress`. An exception from it cancels the call, and is
 * thrown again once the C code has returned.
 * @param {Progress | undefined} progress
 * @param {() => number} call
 */
export function withProgress(progress, call) {
  if (progress === undefined) return checkBatch(call());
  if (typeof progress !== "function") throw new TypeError("progress must be a function");
  /** @type {unknown[]} */
  const thrown = [];
  onProgress = (done) => {
    try {
      return progress(done) !== false;
    } catch (error) {
      thrown.push(error);
      return false;
    }
  };
  refusal = "a progress callback cannot call Sightcast";
  c.js_report_progress(shared.workspace, 1);
  const status = call();
  c.js_report_progress(shared.workspace, 0);
  refusal = "";
  if (thrown.length > 0) throw thrown[0];
  checkBatch(status);
}
