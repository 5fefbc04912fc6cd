// Where small views keep their words. A typed array takes longer to make than a field of view, so
// they share one. The open slab lies in the module's memory, where C fills it and reads it. Once it
// is full it is copied out, and lasts as long as any of its views.

/**
 * Any call may replace `words`, so read it afresh after running the user's code.
 * @typedef {{ words: Int32Array }} Slab
 */

export const SLAB_WORDS = 2048;

/** The slab that new views go into, where it lies, and how many of its words are taken. */
export const open = {
  slab: /** @type {Slab} */ ({ words: new Int32Array(0) }),
  address: 0,
  used: 0,
};

/**
 * Makes sure that the open slab has some words to spare, and gives the address of the first.
 * @param {number} length
 */
export function roomFor(length) {
  if (open.used + length > SLAB_WORDS) copyOut();
  return open.address + 4 * open.used;
}

function copyOut() {
  const { words } = open.slab;
  open.slab.words = words.slice(0, open.used);
  open.slab = { words };
  open.used = 0;
}
