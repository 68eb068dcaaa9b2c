// LZW's strings, and the search for the extension of one whose last colour is nearest to a pixel's.
//
// A key is `squared error << 12 | code`, so the least key holds the code with the least error.

import { blue, green, leastLane, red } from "./colors";
import { palette, paletteSize } from "./search";
import { Table } from "./table";

export const CODE_BITS = 12;
export const MAX_CODES = 1 << CODE_BITS;
/** Greater than any key, and its code is 0. */
export const NO_KEY = 0x7ffff000;

/**
 * A block holds four extensions as 16-bit pairs: their (r, g), then their (b, code). Each string has the block of its
 * own code, and a chain of full ones. Few have more than four, so most searches have no branch to mispredict.
 */
const blocks = changetype<Table<i32>>(memory.data(32 * 2 * MAX_CODES, 64));
const nextBlock = changetype<Table<u16>>(memory.data(2 * 2 * MAX_CODES, 64));
const placesTaken = changetype<Table<u8>>(memory.data(MAX_CODES, 64));
/** An empty place is further from every colour than white is from black, yet its key fits 31 bits. */
const EMPTY_RED_GREEN = 700 | (128 << 16);
const EMPTY_BLUE = 128;

/** The extension by the transparent index, or NO_KEY. It is kept apart, as its colour differs from pixel to pixel. */
export const clearChild = changetype<Table<i32>>(memory.data(4 * MAX_CODES, 64));
export const lastIndex = changetype<Table<u8>>(memory.data(MAX_CODES, 64));

/** Makes `code` a string that ends in `index`, and has no extensions. */
// @inline
export function startString(code: i32, index: i32): void {
  v128.store(blocks.addressOf(8 * code), i32x4.splat(EMPTY_RED_GREEN));
  v128.store(blocks.addressOf(8 * code), i32x4.splat(EMPTY_BLUE), 16);
  nextBlock[code] = 0;
  placesTaken[code] = 0;
  clearChild[code] = NO_KEY;
  lastIndex[code] = index;
}

/** Makes `added` the string `code`, followed by `index`. */
// @inline
export function extend(code: i32, index: i32, added: i32): void {
  startString(added, index);
  if (index === paletteSize) {
    clearChild[code] = added;
    return;
  }
  const place = placesTaken[code] & 3;
  if (placesTaken[code] === 4) {
    // Each code brings one spare block, so none has to be looked for.
    const spare = MAX_CODES + added;
    v128.store(blocks.addressOf(8 * spare), v128.load(blocks.addressOf(8 * code)));
    v128.store(blocks.addressOf(8 * spare), v128.load(blocks.addressOf(8 * code), 16), 16);
    nextBlock[spare] = nextBlock[code];
    nextBlock[code] = spare;
  }
  const color = palette[index];
  blocks[8 * code + place] = red(color) | (green(color) << 16);
  blocks[8 * code + place + 4] = blue(color) | (added << 16);
  placesTaken[code] = place + 1;
}

/** The least key of a string's opaque extensions. All four lanes hold the same (r, g), and the same (b, 0). */
// @inline
export function nearestExtension(code: i32, redGreen: v128, blueOnly: v128): i32 {
  let least = keysOf(code, redGreen, blueOnly);
  for (let block = nextBlock[code]; block !== 0; block = nextBlock[block])
    least = i32x4.min_s(least, keysOf(block, redGreen, blueOnly));
  return leastLane(least);
}

// @inline
function keysOf(block: i32, redGreen: v128, blueOnly: v128): v128 {
  const blueCodes = v128.load(blocks.addressOf(8 * block), 16);
  const first = i16x8.sub(v128.load(blocks.addressOf(8 * block)), redGreen);
  const second = i32x4.shl(i16x8.sub(blueCodes, blueOnly), 16);
  const errors = i32x4.add(i32x4.dot_i16x8_s(first, first), i32x4.dot_i16x8_s(second, second));
  return v128.or(i32x4.shl(errors, CODE_BITS), i32x4.shr_u(blueCodes, 16));
}
