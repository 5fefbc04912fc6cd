import { sc_fog_state } from "./abi.js";
import { Mapped } from "./owned.js";
import { View } from "./view.js";
import type { Bytes, Layout, Points } from "./arrays.js";
import type { UnitOptions, WorldOptions } from "./fields.js";
import type { Grid } from "./grid.js";
import type { Lightmap } from "./lightmap.js";
import type { Scene } from "./scene.js";
import type { Area, Handle, Point } from "./values.js";
export type FogState = (typeof sc_fog_state)[number];
/** What each team sees and has seen. Answers are those of the last update. */
export declare class Fog extends Mapped {
    /**
     * @param {Grid | Scene} world a scene needs tiles, or a `cellSize`; with that, units stand at real
     *   positions, and radii are in scene units
     * @param {WorldOptions & { teamCount?: number }} [options] 1 to 32 teams; default 1
     */
    constructor(world: Grid | Scene, options?: WorldOptions & {
        teamCount?: number;
    });
    /**
     * @param {number} x
     * @param {number} y
     * @param {UnitOptions & { facing?: Point }} [options]
     */
    addUnit(x: number, y: number, options?: UnitOptions & {
        facing?: Point;
    }): number;
    /**
     * @param {Points} cells
     * @param {UnitOptions & { facings?: Points }} [options]
     */
    addUnits(cells: Points, options?: UnitOptions & {
        facings?: Points;
    }): number[];
    /**
     * @param {Handle} unit
     * @param {number} x
     * @param {number} y
     * @param {Point} [facing] it does not turn unless given
     */
    moveUnit(unit: Handle, x: number, y: number, facing?: Point): void;
    /**
     * @param {ArrayLike<Handle>} handles
     * @param {Points} cells
     * @param {Points} [facings]
     */
    moveUnits(handles: ArrayLike<Handle>, cells: Points, facings?: Points): void;
    /**
     * @param {Handle} unit
     * @returns {Required<UnitOptions>}
     */
    getUnit(unit: Handle): Required<UnitOptions>;
    /**
     * @param {Handle} unit
     * @param {UnitOptions} changes options left out keep their values
     */
    setUnit(unit: Handle, changes: UnitOptions): void;
    /** @param {Handle} unit */
    remove(unit: Handle): void;
    /**
     * From the next update on, sees only what is lit above `threshold`, which is 0 by default, or
     * within a `darkRadius`. Update the light map first.
     * @param {Lightmap | null} lightmap null sees without light again
     * @param {{ threshold?: number }} [options]
     */
    heedLight(lightmap: Lightmap | null, options?: {
        threshold?: number;
    }): void;
    /** Recomputes what has changed. */
    update(): void;
    /**
     * At once makes cells explored (a map was found) or unseen (it was forgotten).
     * @param {number} teams a bit each
     * @param {Area} rect
     * @param {"explored" | "unseen"} state
     */
    markRect(teams: number, rect: Area, state: "explored" | "unseen"): void;
    /**
     * The same for the cells of a view.
     * @param {number} teams a bit each
     * @param {View} view
     * @param {"explored" | "unseen"} state
     */
    markView(teams: number, view: View, state: "explored" | "unseen"): void;
    /**
     * A cell's state; `"unseen"` off the map, or for a team that does not exist.
     * @param {number} team
     * @param {number} x
     * @param {number} y
     * @returns {FogState}
     */
    at(team: number, x: number, y: number): FogState;
    /**
     * The cells that are in one state.
     * @param {number} team
     * @param {FogState} state
     */
    view(team: number, state: FogState): View;
    /**
     * The cells to redraw: those whose state the last update changed.
     * @param {number} team
     */
    changes(team: number): View;
    /**
     * A texture: for every cell of a window, the shade of unseen, explored or visible.
     * @template {Bytes} [T=Uint8Array]
     * @param {number} team
     * @param {Area} [window] the whole map unless given
     * @param {T} [bytes] a new array unless given
     * @param {Layout & { shades?: ArrayLike<number> }} [options] `shades` is `[0, 1, 2]` by default
     * @returns {T}
     */
    writeBytes<T extends Bytes = Uint8Array>(team: number, window?: Area, bytes?: T, options?: Layout & {
        shades?: ArrayLike<number>;
    }): T;
    /** Every team's explored cells. Units are not saved. */
    save(): Uint8Array<ArrayBuffer>;
    /** @param {Bytes | ArrayBuffer} saved by a fog of the same size and team count */
    load(saved: Bytes | ArrayBuffer): void;
    /** The handles of all of its units. */
    units(): number[];
    /**
     * Where things stand and face now.
     * @param {ArrayLike<Handle>} handles
     */
    places(handles: ArrayLike<Handle>): {
        position: import("./values.js").Vec;
        facing: import("./values.js").Vec;
    }[];
    /** All that the fog holds, in a versioned form, without what it borrows. */
    saveWhole(): Uint8Array<ArrayBuffer>;
    /**
     * @param {Bytes | ArrayBuffer} saved from `saveWhole`, in any language
     * @param {Grid | Scene} world
     * @param {Lightmap | null} [lightmap] the one that it heeded, if any
     */
    static loadWhole(saved: Bytes | ArrayBuffer, world: Grid | Scene, lightmap?: Lightmap | null): Fog;
    /**
     * A fog that holds the same.
     * @param {Grid | Scene} [world] the same unless given
     * @param {Lightmap | null} [lightmap] likewise
     */
    copy(world?: Grid | Scene, lightmap?: Lightmap | null): Fog;
    /**
     * Makes another fog with the same settings hold all this. It keeps its own world.
     * @param {Fog} other
     */
    copyInto(other: Fog): void;
}
