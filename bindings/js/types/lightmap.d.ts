import { Mapped } from "./owned.js";
import { View } from "./view.js";
import type { Bytes, Layout, Points } from "./arrays.js";
import type { LightOptions, WorldOptions } from "./fields.js";
import type { Grid } from "./grid.js";
import type { Scene } from "./scene.js";
import type { Area, Color, Handle, Point, Rgb } from "./values.js";
export type Falloff = NonNullable<LightOptions["falloff"]>;
export type Viewpoint = {
    viewer?: Point;
};
/** The sum of many lights. Answers are those of the last update. */
export declare class Lightmap extends Mapped {
    /**
     * @param {Grid | Scene} world a scene needs tiles, or a `cellSize`; with that, lights stand at real
     *   positions, and radii are in scene units
     * @param {WorldOptions} [options]
     */
    constructor(world: Grid | Scene, options?: WorldOptions);
    /** @param {Color} ambient light that every cell gets, at once */
    setAmbient(ambient: Color): void;
    /**
     * @param {number} x
     * @param {number} y
     * @param {LightOptions & { facing?: Point }} [options]
     */
    addLight(x: number, y: number, options?: LightOptions & {
        facing?: Point;
    }): number;
    /**
     * @param {Points} cells
     * @param {LightOptions & { facings?: Points }} [options]
     */
    addLights(cells: Points, options?: LightOptions & {
        facings?: Points;
    }): number[];
    /**
     * @param {Handle} light
     * @param {number} x
     * @param {number} y
     * @param {Point} [facing] it does not turn unless given
     */
    moveLight(light: Handle, x: number, y: number, facing?: Point): void;
    /**
     * @param {ArrayLike<Handle>} handles
     * @param {Points} cells
     * @param {Points} [facings]
     */
    moveLights(handles: ArrayLike<Handle>, cells: Points, facings?: Points): void;
    /**
     * @param {Handle} light
     * @returns {Required<Omit<LightOptions, "color">> & { color: Rgb }}
     */
    getLight(light: Handle): Required<Omit<LightOptions, "color">> & {
        color: Rgb;
    };
    /**
     * @param {Handle} light
     * @param {LightOptions} changes options left out keep their values
     */
    setLight(light: Handle, changes: LightOptions): void;
    /** @param {Handle} light */
    remove(light: Handle): void;
    /** Recomputes what has changed. */
    update(): void;
    /**
     * The light on a cell, which may be above 1. Off the map is dark.
     * @param {number} x
     * @param {number} y
     * @param {Viewpoint} [options]
     * @returns {Rgb}
     */
    at(x: number, y: number, options?: Viewpoint): Rgb;
    /**
     * Writes r, g and b for every cell of a window, with 1 and above as 255. For an `ImageData`,
     * `columnStride: 4` leaves the alpha bytes alone.
     * @template {Bytes} [T=Uint8Array]
     * @param {Area} [window] the whole map unless given
     * @param {T} [bytes] a new array unless given
     * @param {Layout & Viewpoint} [options]
     * @returns {T}
     */
    writeBytes<T extends Bytes = Uint8Array>(window?: Area, bytes?: T, options?: Layout & Viewpoint): T;
    /**
     * The same, uncapped, as three floats a cell, row by row.
     * @param {Area} [window] the whole map unless given
     * @param {Float32Array} [floats] a new array unless given
     * @param {Viewpoint} [options]
     */
    writeFloats(window?: Area, floats?: Float32Array, options?: Viewpoint): Float32Array<ArrayBufferLike>;
    /**
     * A new view of the lit part of what a viewer at (x, y) sees: the cells that have a channel above
     * `threshold`, and those within `darkRadius`. Both are 0 by default.
     * @param {number} x
     * @param {number} y
     * @param {View} view
     * @param {{ threshold?: number, darkRadius?: number }} [options]
     */
    limit(x: number, y: number, view: View, options?: {
        threshold?: number;
        darkRadius?: number;
    }): View;
    /** The handles of all of its lights. */
    lights(): number[];
    /**
     * Where things stand and face now.
     * @param {ArrayLike<Handle>} handles
     */
    places(handles: ArrayLike<Handle>): {
        position: import("./values.js").Vec;
        facing: import("./values.js").Vec;
    }[];
    /** All that the light map holds, in a versioned form, without what it borrows. */
    save(): Uint8Array<ArrayBuffer>;
    /**
     * @param {Bytes | ArrayBuffer} saved from `save`, in any language
     * @param {Grid | Scene} world
     */
    static load(saved: Bytes | ArrayBuffer, world: Grid | Scene): Lightmap;
    /**
     * A light map that holds the same.
     * @param {Grid | Scene} [world] the same unless given
     */
    copy(world?: Grid | Scene): Lightmap;
    /**
     * Makes another light map with the same settings hold all this. It keeps its own world.
     * @param {Lightmap} other
     */
    copyInto(other: Lightmap): void;
}
