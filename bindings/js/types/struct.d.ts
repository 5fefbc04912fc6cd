export type FieldType = {
    write: (address: number, value: any, name: string) => void;
    read?: (address: number) => any;
};
export type Field = [offset: number, type: FieldType];
/**
 * @typedef {object} FieldType
 * @property {(address: number, value: any, name: string) => void} write
 * @property {(address: number) => any} [read]
 */
/** @typedef {[offset: number, type: FieldType]} Field */
/** @type {FieldType} */
export declare const real: FieldType;
/** @type {FieldType} */
export declare const whole: FieldType;
/** @type {FieldType} */
export declare const mask: FieldType;
/** @type {FieldType} */
export declare const flag: FieldType;
/** @type {FieldType} */
export declare const u64: FieldType;
/** @type {FieldType} */
export declare const vec: FieldType;
/** @type {Required<FieldType>} */
export declare const color: Required<FieldType>;
/**
 * One handle, or a list of them.
 * @param {number} capacity
 * @returns {FieldType}
 */
export declare function handles(capacity: number): FieldType;
/**
 * @param {readonly string[]} names
 * @returns {FieldType}
 */
export declare function oneOf(names: readonly string[]): FieldType;
/**
 * An option that the method reads itself.
 * @type {Field}
 */
export declare const ELSEWHERE: Field;
export type Entry = {
    key: string;
    offset: number;
    type: FieldType;
    next: Entry | undefined;
};
export declare class Struct {
    #private;
    fields: Map<string, Field>;
    /** @param {Record<string, Field>} fields */
    constructor(fields: Record<string, Field>);
    /**
     * The same struct, for a method that takes further options.
     * @param {Record<string, Field>} fields
     */
    and(fields: Record<string, Field>): Struct;
    /**
     * The same struct, for a method to which some of its options mean nothing.
     * @param {string[]} keys
     */
    without(...keys: string[]): Struct;
    /**
     * Its fields, for `and` on another struct, when it lies `start` bytes after that one's start.
     * @param {number} start
     * @returns {Record<string, Field>}
     */
    at(start: number): Record<string, Field>;
    /**
     * Overwrites the fields that `options` defines. A plain object may hold no others, which catches
     * misspellings; an instance of a class may, so that a game's own objects can serve. Sprites
     * cannot: in Pixi and Phaser, `angle` is `rotation` in degrees.
     * @param {number} address
     * @param {any} options
     * @param {string} [name]
     */
    write(address: number, options: any, name?: string): number;
    /**
     * @param {number} address
     * @returns {any}
     */
    read(address: number): any;
}
/**
 * A check for options that go into no struct.
 * @param {string[]} keys
 */
export declare function onlyKeys(...keys: string[]): (/** @type {unknown} */ options: unknown) => undefined;
export declare const checkLayout: (options: unknown) => undefined;
