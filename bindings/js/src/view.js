// A view's cells are copied out of its C view as rows of bits. So a view needs no freeing, and no
// later call can change it.
import { savedArgument, writeCells } from "./arrays.js";
import { Freeable, freedError, unclonable } from "./owned.js";
import { begin, c, check, i32, list, out, reserve, shared } from "./runtime.js";
import { open, roomFor } from "./slab.js";
import { checkLayout, onlyKeys } from "./struct.js";
import { natural, rectArgument, rectOf, whole, wrongType } from "./values.js";

/** @import { Bytes, Layout } from "./arrays.js" */
/** @import { Slab } from "./slab.js" */
/** @import { Area, Rect } from "./values.js" */

/** A block is a view with at most this many rows, of one word each. See build/blocks.c. */
const BLOCK = 32;
/** A larger view has a slab to itself. */
const MOST_SHARED_WORDS = 256;
const EMPTY = { words: new Int32Array(0) };
const FREED = { words: new Int32Array(0) };
const UNCLONABLE = unclonable("a View's bounds and writeBits()");
const checkBitLayout = onlyKeys("rowStride");

/** A set of cells, such as a field of view. It never changes, and freeing it is optional. */
export class View extends Freeable {
  /** @type {Slab} */
  #slab = EMPTY;
  #start = 0;
  #x = 0;
  #y = 0;
  #width = 0;
  #height = 0;
  /** @internal */
  _unclonable = UNCLONABLE;

  /**
   * Copies the cells of the shared C view.
   * @internal
   * @param {number} status of the call that filled it
   */
  static _take(status) {
    check(status);
    c.sc_view_bounds(out, shared.view);
    const view = new View();
    view.#x = i32[out >> 2];
    view.#y = i32[(out >> 2) + 1];
    view.#width = i32[(out >> 2) + 2];
    view.#height = i32[(out >> 2) + 3];
    const stride = (view.#width + 31) >> 5;
    const length = stride * view.#height;
    const shares = length <= MOST_SHARED_WORDS;
    const rows = shares ? roomFor(length) : reserve(4 * length);
    i32[(out >> 2) + 2] = 32 * stride;
    check(c.sc_view_write_bits(shared.view, out, rows, 4 * length, 4 * stride));
    if (shares) view.#claim(length);
    else view.#slab = { words: i32.slice(rows >> 2, (rows >> 2) + length) };
    return view;
  }

  /**
   * A grid's field of view. One call makes it, and takes it too if it is a block.
   * @internal
   * @param {number} grid
   * @param {number} x
   * @param {number} y
   * @param {number} options or 0 for the defaults, with this radius
   * @param {number} radius
   */
  static _see(grid, x, y, options, radius) {
    const bounds = c.js_fov(grid, x, y, options, radius, shared.view, roomFor(BLOCK));
    if (bounds <= 0) return View._take(0 - bounds);
    const view = new View();
    view.#x = x + (bounds >> 18) - BLOCK;
    view.#y = y + ((bounds >> 12) & 63) - BLOCK;
    view.#width = (bounds >> 6) & 63;
    view.#claim((view.#height = bounds & 63));
    return view;
  }

  /** @param {number} length of the words that were written where `roomFor` said */
  #claim(length) {
    this.#slab = open.slab;
    this.#start = open.used;
    open.used += length;
  }

  /**
   * Copies a view's cells into a C view, and gives that one's address.
   * @internal
   * @param {View} view
   * @param {number} address
   */
  static _lend(view, address = shared.view) {
    if (!(view instanceof View)) throw wrongType("the view", "a View", view);
    const { bounds } = view;
    const stride = 4 * ((bounds.width + 31) >> 5);
    const size = stride * bounds.height;
    const rows = view.#copyTo(reserve(size));
    check(c.sc_view_read_bits(address, rectArgument(bounds), rows, size, stride));
    return address;
  }

  #open() {
    if (this.#slab === FREED) throw freedError(this);
    return this.#slab;
  }

  #begin() {
    begin();
    return View._lend(this);
  }

  /**
   * A view of every cell of a rectangle. `new View()` is an empty one.
   * @param {Area} rect
   */
  static fill(rect) {
    begin();
    return View._take(c.sc_view_fill(shared.view, rectArgument(rect)));
  }

  /**
   * Undoes `writeBits`, for a view that was saved or came from a worker.
   * @param {Area} rect
   * @param {Bytes} bits
   * @param {{ rowStride?: number }} [layout]
   */
  static readBits(rect, bits, layout = {}) {
    begin();
    checkBitLayout(layout);
    const rowStride = natural(
      layout.rowStride ?? Math.max(bytesAcross(rectOf(rect)), 0),
      "rowStride",
    );
    const [address, size] = savedArgument(bits);
    return View._take(
      c.sc_view_read_bits(
        shared.view,
        rectArgument(rect),
        address,
        size,
        Math.min(rowStride, size),
      ),
    );
  }

  /** How many cells it holds. */
  get count() {
    return c.sc_view_count(this.#begin());
  }

  /**
   * The smallest rectangle that holds every cell; all zeros for an empty view.
   * @returns {Rect}
   */
  get bounds() {
    this.#open();
    return { x: this.#x, y: this.#y, width: this.#width, height: this.#height };
  }

  /**
   * Any cell may be asked about, on the map or off it.
   * @param {number} x
   * @param {number} y
   */
  has(x, y) {
    const { words } = this.#open();
    const column = whole(x, "a cell's x") - this.#x;
    const row = whole(y, "a cell's y") - this.#y;
    if (column < 0 || column >= this.#width || row < 0 || row >= this.#height) return false;
    const word = words[this.#start + row * ((this.#width + 31) >> 5) + (column >> 5)];
    return ((word >>> (column & 31)) & 1) === 1;
  }

  /**
   * Visits every cell, row by row and left to right.
   * @param {(x: number, y: number) => void} visit
   */
  forEach(visit) {
    // An engine inlines the callback only where it inlines this, so keep it one short function.
    const slab = this.#open();
    const listed = this.#list();
    if (listed !== 0) {
      const memory = i32;
      try {
        for (let i = list.address >> 2; i < listed; i++) {
          // `memory` is empty if the callback has made the module's memory grow.
          const cell = memory[i] ?? i32[i];
          visit(cell & 0xffff, cell >> 16);
        }
      } finally {
        list.busy = false;
      }
      return;
    }
    const left = this.#x;
    const right = left + this.#width;
    const bottom = this.#y + this.#height;
    for (let y = this.#y, at = this.#start; y < bottom; y++) {
      for (let last = left + 31; last - 31 < right; last += 32) {
        let bits = slab.words[at++];
        const lowest = bits & -bits;
        // Adding its lowest bit clears a single run. Two cells a turn make its end easier to predict.
        if ((bits & (bits + lowest)) === 0) {
          const end = last - Math.clz32(bits);
          for (let x = last - (Math.clz32(lowest) & 31); x <= end;) {
            visit(x++, y);
            if (x > end) break;
            visit(x++, y);
          }
        } else {
          for (; bits !== 0; bits &= bits - 1) visit(last - Math.clz32(bits & -bits), y);
        }
      }
    }
  }

  /** Takes the list for its cells, and gives the index of its end; or 0, to do without. */
  #list() {
    const height = this.#height;
    if (list.busy || height === 0 || height > BLOCK || this.#width > BLOCK) return 0;
    // Each half of a listed cell must stay within 15 bits.
    if ((this.#x | this.#y) >> 14 !== 0) return 0;
    const rows =
      this.#slab === open.slab ? open.address + 4 * this.#start : this.#copyTo(list.rows);
    const end = c.js_list_cells(rows, this.#x | (this.#y << 16), height, list.address);
    list.busy = end !== 0;
    return end >> 2;
  }

  /** @param {number} address where its words are to go */
  #copyTo(address) {
    const length = ((this.#width + 31) >> 5) * this.#height;
    const [memory, words, start] = [i32, this.#slab.words, this.#start];
    for (let i = 0; i < length; i++) memory[(address >> 2) + i] = words[start + i];
    return address;
  }

  /**
   * Visits every run: `length` cells of row y, from column x on.
   * @param {(x: number, y: number, length: number) => void} visit
   */
  forEachRun(visit) {
    const slab = this.#open();
    const left = this.#x;
    const right = left + this.#width;
    const bottom = this.#y + this.#height;
    for (let y = this.#y, at = this.#start; y < bottom; y++) {
      let first = 0;
      let inside = 0;
      for (let x = left; x < right; x += 32) {
        const word = slab.words[at++];
        // A run starts or ends wherever a bit differs from the one before it.
        for (let edges = word ^ ((word << 1) | inside); edges !== 0; edges &= (edges - 1) | 0) {
          const edge = x + 31 - Math.clz32(edges & -edges);
          if (inside) visit(first, y, edge - first);
          first = edge;
          inside ^= 1;
        }
      }
      if (inside) visit(first, y, right - first);
    }
  }

  /**
   * Every cell as `[x, y]`, in the order of `forEach`, which is faster.
   * @returns {IterableIterator<[x: number, y: number]>}
   */
  [Symbol.iterator]() {
    /** @type {[number, number][]} */
    const cells = [];
    this.forEach((x, y) => cells.push([x, y]));
    return cells.values();
  }

  /** For `JSON.stringify`: every cell as `[x, y]`. */
  toJSON() {
    return [...this];
  }

  /** Every cell, flat: `[x0, y0, x1, y1, ...]`. */
  writeCells() {
    const count = this.count;
    const address = reserve(8 * count);
    check(c.sc_view_write_cells(shared.view, address, count));
    return i32.slice(address >> 2, (address >> 2) + 2 * count);
  }

  /**
   * Writes 1 or 0 for every cell of a window, which may lie anywhere.
   * @template {Bytes} [T=Uint8Array]
   * @param {Area} window
   * @param {T} [bytes] a new array unless given
   * @param {Layout} [layout]
   * @returns {T}
   */
  writeBytes(window, bytes, layout = {}) {
    const view = this.#begin();
    checkLayout(layout);
    return writeCells(rectOf(window), 1, bytes, layout, (...output) =>
      c.sc_view_write_bytes(view, rectArgument(window), ...output),
    );
  }

  /**
   * The same as bits: cell (x, y) is bit `x % 8` of byte `y * rowStride + (x >> 3)`.
   * @template {Bytes} [T=Uint8Array]
   * @param {Area} window
   * @param {T} [bits] a new array unless given
   * @param {{ rowStride?: number }} [layout]
   * @returns {T}
   */
  writeBits(window, bits, layout = {}) {
    const view = this.#begin();
    checkBitLayout(layout);
    const rect = rectOf(window);
    const rows = { width: bytesAcross(rect), height: rect.height };
    return writeCells(rows, 1, bits, layout, (address, size, rowStride) =>
      c.sc_view_write_bits(view, rectArgument(rect), address, size, rowStride),
    );
  }

  /**
   * @param {(a: number, b: number, result: number) => number} operation
   * @param {View} other
   */
  #combine(operation, other) {
    const view = this.#begin();
    return View._take(operation(view, View._lend(other, shared.otherView), view));
  }

  /**
   * A new view of the cells in either.
   * @param {View} other
   */
  union(other) {
    return this.#combine(c.sc_view_union, other);
  }

  /**
   * A new view of the cells in both.
   * @param {View} other
   */
  intersection(other) {
    return this.#combine(c.sc_view_intersection, other);
  }

  /**
   * A new view of the cells in this one but not in the other.
   * @param {View} other
   */
  difference(other) {
    return this.#combine(c.sc_view_difference, other);
  }

  /** Lets go of the cells now. Any later use throws. */
  free() {
    this.#slab = FREED;
  }
}

/** @param {Rect} rect */
function bytesAcross({ width }) {
  return width < 0 ? width : Math.ceil(width / 8);
}
