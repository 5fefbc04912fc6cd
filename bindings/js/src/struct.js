// Turns an object of options into a C struct, and back. fields.js has the fields of each struct.
import { f64, i32, nested, u32, u8 } from "./runtime.js";
import * as values from "./values.js";

/**
 * @typedef {object} FieldType
 * @property {(address: number, value: any, name: string) => void} write
 * @property {(address: number) => any} [read]
 */
/** @typedef {[offset: number, type: FieldType]} Field */

/** @type {FieldType} */
export const real = {
  write: (address, value, name) => void (f64[address >> 3] = values.real(value, name)),
  read: (address) => f64[address >> 3],
};

/** @type {FieldType} */
export const whole = {
  write: (address, value, name) => void (i32[address >> 2] = values.whole(value, name)),
  read: (address) => i32[address >> 2],
};

/** @type {FieldType} */
export const mask = {
  write: (address, value, name) => void (u32[address >> 2] = values.mask(value, name)),
  read: (address) => u32[address >> 2],
};

/** @type {FieldType} */
export const flag = {
  write: (address, value, name) => void (u8[address] = values.flag(value, name)),
  read: (address) => u8[address] !== 0,
};

/** @type {FieldType} */
export const u64 = { write: values.writeU64, read: values.readU64 };

/** @type {FieldType} */
export const vec = { write: values.writeVec, read: values.readVec };

/** @type {Required<FieldType>} */
export const color = {
  write(address, value, name) {
    const channels = value?.length === 3 ? [...value] : [value?.r, value?.g, value?.b];
    if (channels.some((channel) => typeof channel !== "number")) {
      throw values.wrongType(name, "{ r, g, b } or [r, g, b] with three numbers", value);
    }
    f64.set(channels, address >> 3);
  },
  read: (address) => ({
    r: f64[address >> 3],
    g: f64[(address >> 3) + 1],
    b: f64[(address >> 3) + 2],
  }),
};

/**
 * One handle, or a list of them.
 * @param {number} capacity
 * @returns {FieldType}
 */
export function handles(capacity) {
  return {
    write(address, value, name) {
      const list = Array.isArray(value) ? value : [value];
      if (list.length > capacity)
        throw values.wrongType(name, `at most ${capacity} handles`, value);
      list.forEach((handle, i) => values.writeU64(address + 8 * i, handle, "a handle"));
    },
  };
}

/**
 * @param {readonly string[]} names
 * @returns {FieldType}
 */
export function oneOf(names) {
  return {
    write: (address, value, name) => void (i32[address >> 2] = values.named(names, value, name)),
    read: (address) => names[i32[address >> 2]],
  };
}

/**
 * An option that the method reads itself.
 * @type {Field}
 */
export const ELSEWHERE = [0, { write() {} }];

/**
 * A field, and the one that followed it last time. Calls tend to repeat their keys, and checking
 * that guess is faster than a look-up.
 * @typedef {{ key: string, offset: number, type: FieldType, next: Entry | undefined }} Entry
 */

/** @type {(key: string, field: Field) => Entry} */
const entryFor = (key, [offset, type]) => ({ key, offset, type, next: undefined });

export class Struct {
  #entries;
  #beforeFirst = entryFor("", ELSEWHERE);

  /** @param {Record<string, Field>} fields */
  constructor(fields) {
    this.fields = new Map(Object.entries(fields));
    this.#entries = new Map(Array.from(this.fields, ([key, field]) => [key, entryFor(key, field)]));
  }

  /**
   * The same struct, for a method that takes further options.
   * @param {Record<string, Field>} fields
   */
  and(fields) {
    const twice = Object.keys(fields).find((key) => this.fields.has(key));
    if (twice) throw new Error(`two options of one method are called "${twice}"`);
    return new Struct({ ...Object.fromEntries(this.fields), ...fields });
  }

  /**
   * The same struct, for a method to which some of its options mean nothing.
   * @param {string[]} keys
   */
  without(...keys) {
    return new Struct(Object.fromEntries([...this.fields].filter(([key]) => !keys.includes(key))));
  }

  /**
   * Its fields, for `and` on another struct, when it lies `start` bytes after that one's start.
   * @param {number} start
   * @returns {Record<string, Field>}
   */
  at(start) {
    const moved = Array.from(this.fields, ([key, [offset, type]]) => [key, [start + offset, type]]);
    return Object.fromEntries(moved);
  }

  /**
   * Overwrites the fields that `options` defines. A plain object may hold no others, which catches
   * misspellings; an instance of a class may, so that a game's own objects can serve. Sprites
   * cannot: in Pixi and Phaser, `angle` is `rotation` in degrees.
   * @param {number} address
   * @param {any} options
   * @param {string} [name]
   */
  write(address, options, name = "options") {
    if (options === undefined) return address;
    if (typeof options !== "object" || options === null || Array.isArray(options)) {
      throw values.wrongType(name, "an object", options);
    }
    if (options.constructor !== Object) {
      options = this.#knownOf(options, name);
    }
    let previous = this.#beforeFirst;
    for (const key in options) {
      let entry = previous.next;
      if (entry?.key !== key) entry = previous.next = this.#entryOf(key, options, name);
      previous = entry;
      const value = options[key];
      if (value === undefined) continue;
      // The engine can inline the two types that queries use only where they are named.
      if (entry.type === real) real.write(address + entry.offset, value, key);
      else if (entry.type === vec) vec.write(address + entry.offset, value, key);
      else entry.type.write(address + entry.offset, value, key);
    }
    return address;
  }

  /**
   * @param {string} key
   * @param {any} options
   * @param {string} name
   */
  #entryOf(key, options, name) {
    const entry = this.#entries.get(key);
    if (entry !== undefined) return entry;
    nested(() => this.#refuseSprite(options, name));
    const known = [...this.fields.keys()].join(", ");
    throw new TypeError(`unknown key "${key}" in ${name}; the keys are ${known}`);
  }

  /**
   * @param {any} instance
   * @param {string} name
   */
  #knownOf(instance, name) {
    return nested(() => {
      this.#refuseSprite(instance, name);
      return Object.fromEntries(Array.from(this.fields.keys(), (key) => [key, instance[key]]));
    });
  }

  /**
   * @param {any} options
   * @param {string} name
   */
  #refuseSprite(options, name) {
    if (this.fields.has("angle") && options.rotation !== undefined && options.angle !== undefined) {
      throw new TypeError(
        `${name} must not have both "angle" and "rotation", as a sprite does: here "angle" is ` +
          "the cone's width. Pass an object of its own, with the direction as a facing",
      );
    }
  }

  /**
   * @param {number} address
   * @returns {any}
   */
  read(address) {
    /** @type {Record<string, unknown>} */
    const options = {};
    for (const [key, [offset, type]] of this.fields) {
      if (type.read) options[key] = type.read(address + offset);
    }
    return options;
  }
}

/**
 * A check for options that go into no struct.
 * @param {string[]} keys
 */
export function onlyKeys(...keys) {
  const struct = new Struct(Object.fromEntries(keys.map((key) => [key, ELSEWHERE])));
  return (/** @type {unknown} */ options) => void struct.write(0, options);
}

export const checkLayout = onlyKeys("rowStride", "columnStride");
