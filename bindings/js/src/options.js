// The options of queries on grids and scenes, as arguments for C.
import { sc_eye, sc_filter, sc_fov_options, sc_rule, sc_shape } from "./abi.js";
import * as fields from "./fields.js";
import { c, out, ready, reserve } from "./runtime.js";
import { named, wrongType } from "./values.js";

/** @import { Eye, Filter, FovOptions } from "./fields.js" */
/** @import { Struct } from "./struct.js" */

/** @typedef {(typeof sc_rule)[number]} Rule What blocks sight on a grid, and what counts as seen. */
/** @typedef {(typeof sc_shape)[number]} Shape How a grid measures distance. */

/**
 * @param {FovOptions | undefined} options
 * @param {Struct} struct
 */
export function fovArgument(options, struct = fields.fovOptions) {
  const address = reserve(sc_fov_options.sizeof);
  c.js_fov_defaults(address);
  return struct.write(address, options);
}

/**
 * @param {Eye} eye
 * @param {number} address
 */
export function eyeArgument(eye, address = reserve(sc_eye.sizeof)) {
  c.sc_eye_at(address, out);
  if (eye?.position === undefined) throw wrongType("an eye's position", "a point", undefined);
  return fields.eye.write(address, eye, "an eye");
}

/**
 * @param {Filter | undefined} filter
 * @param {Struct} struct
 */
export function filterArgument(filter, struct = fields.filter) {
  if (filter === undefined) return 0;
  const address = reserve(sc_filter.sizeof);
  c.sc_filter_defaults(address);
  return struct.write(address, filter);
}

/** The names that `rule` takes. */
export const RULES = Object.freeze([...sc_rule]);

/** The names that `shape` takes. */
export const SHAPES = Object.freeze([...sc_shape]);

/**
 * Whether, under a rule, a clear cell sees another just when that one sees it.
 * @param {Rule} rule
 */
export function ruleIsSymmetric(rule) {
  ready();
  return c.sc_rule_is_symmetric(named(sc_rule, rule, "rule")) !== 0;
}

/**
 * The radius of options that hold nothing else. That is the usual call, and needs no struct.
 * @param {FovOptions | undefined} options
 */
export function radiusAlone(options) {
  if (options?.constructor !== Object) return undefined;
  for (const key in options) if (key !== "radius") return undefined;
  const { radius } = options;
  return typeof radius === "number" ? radius : undefined;
}
