export type Slab = {
    words: Int32Array;
};
/**
 * Any call may replace `words`, so read it afresh after running the user's code.
 * @typedef {{ words: Int32Array }} Slab
 */
export declare const SLAB_WORDS = 2048;
/** The slab that new views go into, where it lies, and how many of its words are taken. */
export declare const open: {
    slab: Slab;
    address: number;
    used: number;
};
/**
 * Makes sure that the open slab has some words to spare, and gives the address of the first.
 * @param {number} length
 */
export declare function roomFor(length: number): number;
