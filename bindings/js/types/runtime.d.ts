import { sc_status } from "./abi.js";
/** A refusal by the library. Its message is the library's own text. */
export declare class SightcastError extends Error {
    /** The C status, such as `"SC_ERROR_RADIUS"`. */
    code: "SC_ERROR_ACUITY" | "SC_ERROR_ANGLE" | "SC_ERROR_AREA" | "SC_ERROR_AWARENESS" | "SC_ERROR_BUFFER" | "SC_ERROR_CANCELLED" | "SC_ERROR_CELL" | "SC_ERROR_COLOR" | "SC_ERROR_CONES" | "SC_ERROR_COORDINATE" | "SC_ERROR_COUNT" | "SC_ERROR_CPU" | "SC_ERROR_DIRECTION" | "SC_ERROR_FACING" | "SC_ERROR_FILTER" | "SC_ERROR_FIRE_CLIP" | "SC_ERROR_FIRE_RULE" | "SC_ERROR_GRID_SIZE" | "SC_ERROR_HANDLE" | "SC_ERROR_HAZE" | "SC_ERROR_HEIGHT" | "SC_ERROR_HEX_RANGE" | "SC_ERROR_HEX_RULE" | "SC_ERROR_HEX_SHAPE" | "SC_ERROR_HEX_TILES" | "SC_ERROR_LAYOUT" | "SC_ERROR_LIGHTMAP" | "SC_ERROR_MEMORY" | "SC_ERROR_MISMATCH" | "SC_ERROR_NEEDS_SCENE" | "SC_ERROR_NOT_HEX" | "SC_ERROR_NO_TILES" | "SC_ERROR_NULL" | "SC_ERROR_OPEN_WITHIN" | "SC_ERROR_OPTION" | "SC_ERROR_POINTS" | "SC_ERROR_RADII" | "SC_ERROR_RADIUS" | "SC_ERROR_RATE" | "SC_ERROR_RECT" | "SC_ERROR_RULE" | "SC_ERROR_SAVE" | "SC_ERROR_SHAPE" | "SC_ERROR_STEP" | "SC_ERROR_STRIDE" | "SC_ERROR_TARGET" | "SC_ERROR_TEAM" | "SC_ERROR_TERRAIN" | "SC_ERROR_TEXT" | "SC_ERROR_THREADS" | "SC_ERROR_TILE_SIZE" | "SC_ERROR_TIME" | "SC_ERROR_TOLERANCE" | "SC_ERROR_TOP" | "SC_ERROR_UNITS" | "SC_ERROR_VERSION" | "SC_ERROR_VIEWER" | "SC_ERROR_WALL_LIMIT" | "SC_ERROR_WINDOW" | "SC_ERROR_WORLD" | "SC_OK";
    /** The first element that a batch refused, if one was at fault. */
    index: number | undefined;
    /** The layer of terrain that was refused, if one was. */
    layer: string | undefined;
    /** The cell of that layer that was at fault. */
    cell: {
        x: number;
        y: number;
    } | undefined;
    /**
     * @param {(typeof sc_status)[number]} code
     * @param {number} [index]
     * @param {{ layer: string, cell: { x: number, y: number } }} [place]
     */
    constructor(code: (typeof sc_status)[number], index?: number, place?: {
        layer: string;
        cell: {
            x: number;
            y: number;
        };
    });
}
export type Glue = {
    _initialize: () => void;
    malloc: (size: number) => number;
    free: (address: number) => void;
    js_allocator: (account: number) => number;
    js_report_progress: (workspace: number, report: number) => void;
    js_fov_defaults: (options: number) => void;
    js_fov: (grid: number, x: number, y: number, options: number, radius: number, view: number, rows: number) => number;
    js_list_cells: (rows: number, corner: number, height: number, list: number) => number;
};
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
export declare let c: import("./abi.js").Calls & Glue;
export declare let u8: Uint8Array<ArrayBuffer>;
export declare let i32: Int32Array<ArrayBuffer>;
export declare let u32: Uint32Array<ArrayBuffer>;
export declare let f64: Float64Array<ArrayBuffer>;
/** The C workspace, view and polygon that all calls share. Results are copied out of them. */
export declare const shared: {
    workspace: number;
    view: number;
    otherView: number;
    polygon: number;
};
/** The one list of cells, room for the rows that it is made from, and whether a `forEach` is visiting it. */
export declare const list: {
    address: number;
    rows: number;
    busy: boolean;
};
/** Where a call leaves a result of at most one struct. */
export declare let out: number;
/** @param {WebAssembly.Module} module */
export declare function instantiate(module: WebAssembly.Module): Promise<void>;
/** Starts a call that needs no scratch space. */
export declare function ready(): void;
/** Starts a call, and takes back the scratch space of the one before. */
export declare function begin(): void;
/**
 * Runs the user's code, which may make calls of its own, in the middle of a call.
 * @template T
 * @param {() => T} run
 */
export declare function nested<T>(run: () => T): T;
/**
 * The address of scratch space that lasts until the next call begins.
 * @param {number} size in bytes
 */
export declare function reserve(size: number): number;
/** @param {number} status */
export declare function check(status: number): void;
/** @param {number} status of a call whose error may be due to one element */
export declare function checkBatch(status: number): void;
/** @param {number} status of a call that wrote an address or a size to `out` */
export declare function created(status: number): number;
/** @param {number} status of a call that wrote a bool to `out` */
export declare function answer(status: number): boolean;
/** @param {number} address of a C string */
export declare function textAt(address: number): string;
export type Progress = (done: number) => boolean | void;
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
export declare function withProgress(progress: Progress | undefined, call: () => number): void;
