import { Grid } from "./grid.js";
import { c } from "./runtime.js";
import { Scene } from "./scene.js";
import type { Points, Span } from "./arrays.js";
import type { WorldOptions } from "./fields.js";
import type { Field, Struct } from "./struct.js";
import type { Handle, Point } from "./values.js";
/** @import { Points, Span } from "./arrays.js" */
/** @import { WorldOptions } from "./fields.js" */
/** @import { Field, Struct } from "./struct.js" */
/** @import { Handle, Point } from "./values.js" */
/**
 * Makes a function that begins a create call, and gives the address of its `sc_world`.
 * @param {Record<string, Field>} extras the constructor's own options
 */
export declare function worldReader(extras?: Record<string, Field>): (/** @type {Grid | Scene} */ world: Grid | Scene, /** @type {WorldOptions | undefined} */ options: WorldOptions | undefined) => number;
/** The options of one kind of thing that is added by handle: eyes, targets, units or lights. */
export declare class Settings {
    #private;
    size: number;
    defaults: (address: number) => void;
    struct: Struct;
    /**
     * @param {number} size of the C struct
     * @param {(address: number) => void} defaults
     * @param {Struct} struct
     */
    constructor(size: number, defaults: (address: number) => void, struct: Struct);
    /**
     * @param {object | undefined} options
     * @param {Struct} struct
     */
    argument(options: object | undefined, struct?: Struct): number;
    /**
     * @param {number} owner
     * @param {Handle} handle
     * @param {typeof c.sc_fog_get_unit} get
     */
    get(owner: number, handle: Handle, get: typeof c.sc_fog_get_unit): any;
    /**
     * Changes the options that are given, and keeps the rest.
     * @param {number} owner
     * @param {Handle} handle
     * @param {object} changes
     * @param {typeof c.sc_fog_get_unit} get
     * @param {typeof c.sc_fog_set_unit} set
     * @param {Struct} struct
     */
    change(owner: number, handle: Handle, changes: object, get: typeof c.sc_fog_get_unit, set: typeof c.sc_fog_set_unit, struct?: Struct): void;
}
export type PlacingCalls = {
    world: typeof c.sc_fog_world;
    inCells: () => {
        add: typeof c.sc_fog_add_units;
        move: typeof c.sc_fog_move_units;
    };
    inSceneUnits: PlacingCalls["inCells"];
};
/**
 * The C calls that place one kind of thing. They are behind functions, as `c` is set by `init`.
 * @typedef {object} PlacingCalls
 * @property {typeof c.sc_fog_world} world
 * @property {() => { add: typeof c.sc_fog_add_units, move: typeof c.sc_fog_move_units }} inCells
 * @property {PlacingCalls["inCells"]} inSceneUnits
 */
/** The same as `Settings` for units and lights, which are added and moved alike. */
export declare class CellSettings extends Settings {
    #private;
    /**
     * @param {number} size of the C struct
     * @param {(address: number) => void} defaults
     * @param {Struct} struct
     * @param {PlacingCalls} calls
     */
    constructor(size: number, defaults: (address: number) => void, struct: Struct, calls: PlacingCalls);
    /**
     * @param {number} owner
     * @param {number} x
     * @param {number} y
     * @param {{ facing?: Point }} options
     */
    addOne(owner: number, x: number, y: number, options: {
        facing?: Point;
    }): number;
    /**
     * @param {number} owner
     * @param {Points} points
     * @param {{ facings?: Points }} options
     */
    addMany(owner: number, points: Points, options: {
        facings?: Points;
    }): number[];
    /**
     * @param {number} owner
     * @param {Handle} handle
     * @param {number} x
     * @param {number} y
     * @param {Point | undefined} facing
     */
    moveOne(owner: number, handle: Handle, x: number, y: number, facing: Point | undefined): void;
    /**
     * @param {number} owner
     * @param {ArrayLike<Handle>} handles
     * @param {Points} points
     * @param {Points | undefined} facings
     */
    moveMany(owner: number, handles: ArrayLike<Handle>, points: Points, facings: Points | undefined): void;
}
/** @param {Point | undefined} facing */
export declare function facingArgument(facing: Point | undefined): number;
/**
 * Moves one thing through a C call for many.
 * @param {typeof c.sc_fog_move_units} move
 * @param {number} owner
 * @param {Handle} handle
 * @param {number} place the address of a cell or a point
 * @param {Point | undefined} facing
 */
export declare function moveOne(move: typeof c.sc_fog_move_units, owner: number, handle: Handle, place: number, facing: Point | undefined): void;
/**
 * @param {typeof c.sc_fog_move_units} move
 * @param {number} owner
 * @param {ArrayLike<Handle>} handles
 * @param {Span} places cells or points
 * @param {Points | undefined} facings
 */
export declare function moveMany(move: typeof c.sc_fog_move_units, owner: number, handles: ArrayLike<Handle>, places: Span, facings: Points | undefined): void;
