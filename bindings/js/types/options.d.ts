import { sc_rule, sc_shape } from "./abi.js";
import type { Eye, Filter, FovOptions } from "./fields.js";
import type { Struct } from "./struct.js";
export type Rule = (typeof sc_rule)[number];
export type Shape = (typeof sc_shape)[number];
/** @import { Eye, Filter, FovOptions } from "./fields.js" */
/** @import { Struct } from "./struct.js" */
/** @typedef {(typeof sc_rule)[number]} Rule What blocks sight on a grid, and what counts as seen. */
/** @typedef {(typeof sc_shape)[number]} Shape How a grid measures distance. */
/**
 * @param {FovOptions | undefined} options
 * @param {Struct} struct
 */
export declare function fovArgument(options: FovOptions | undefined, struct?: Struct): number;
/**
 * @param {Eye} eye
 * @param {number} address
 */
export declare function eyeArgument(eye: Eye, address?: number): number;
/**
 * @param {Filter | undefined} filter
 * @param {Struct} struct
 */
export declare function filterArgument(filter: Filter | undefined, struct?: Struct): number;
/** The names that `rule` takes. */
export declare const RULES: readonly ("fan" | "permissive" | "ray" | "shadow" | "solid" | "symmetric")[];
/** The names that `shape` takes. */
export declare const SHAPES: readonly ("circle" | "diamond" | "square")[];
/**
 * Whether, under a rule, a clear cell sees another just when that one sees it.
 * @param {Rule} rule
 */
export declare function ruleIsSymmetric(rule: Rule): boolean;
/**
 * The radius of options that hold nothing else. That is the usual call, and needs no struct.
 * @param {FovOptions | undefined} options
 */
export declare function radiusAlone(options: FovOptions | undefined): number | undefined;
