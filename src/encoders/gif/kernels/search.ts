// The palette in use, and the search for its nearest colour, four at a time.
//
// The nearest p to c is the one with the least |p|² - 2 p·c. There is a block for each four colours: their (r, g) and
// their (b, 0) times -128 as 16-bit pairs, then |p|² x 256 + index. With c times 4, two dot products and two sums give
// each colour's key, whose low byte is its index.
//
// The blocks are in order of brightness, r + g + b. Colours whose brightness differs by d are at least d² / 3 apart, so
// the few blocks around c's own nearly always settle it.

import { blue, distance, green, hash, leastLane, red } from "./colors";
import { Table } from "./table";

export const palette = changetype<Table<i32>>(memory.data(4 * 256, 64));
/** It is also the transparent index. */
export let paletteSize = 0;
/** An index plus one, or 0. */
const paletteSlots = changetype<Table<u8>>(memory.data(2048, 64));

const BLOCK = 12;
/** The blocks that are tried first. A fixed number, as a search that stopped by itself would be mispredicted. */
const WINDOW = 16;
const LEVELS = 3 * 255 + 1;
const blocks = changetype<Table<i32>>(memory.data(4 * 64 * BLOCK, 64));
/** For each brightness, the number of darker colours. */
const ranks = changetype<Table<u8>>(memory.data(LEVELS, 64));
/** The brightness of each colour, in the order of the blocks. */
const levels = changetype<Table<i32>>(memory.data(4 * 256, 64));
/** 0 until the first search: many palettes are only asked whether they hold a colour. */
let blockCount = 0;

/** Takes the first colours of `palette` into use, leaving out any that repeat. */
export function usePalette(length: i32): i32 {
  paletteSlots.fillBytes(0, 0, 2048);
  paletteSize = 0;
  blockCount = 0;
  for (let at = 0; at < length; at++) {
    const color = palette[at];
    const slot = paletteSlotOf(color);
    if (paletteSlots[slot] !== 0) continue;
    palette[paletteSize] = color;
    paletteSize++;
    paletteSlots[slot] = paletteSize;
  }
  return paletteSize;
}

// @inline
function paletteSlotOf(color: i32): i32 {
  let slot = hash(color, 11);
  while (paletteSlots[slot] !== 0 && palette[paletteSlots[slot] - 1] !== color) slot = (slot + 1) & 2047;
  return slot;
}

/** -1 if the palette lacks it. */
// @inline
export function indexOf(color: i32): i32 {
  return paletteSlots[paletteSlotOf(color)] - 1;
}

/** The colours of the first four indices. That of the transparent one means nothing. */
// @inline
export function colorsOf(indices: Table<u8>): v128 {
  let colors = v128.load32_zero(palette.addressOf(indices[0]));
  colors = v128.load32_lane(palette.addressOf(indices[1]), colors, 1);
  colors = v128.load32_lane(palette.addressOf(indices[2]), colors, 2);
  return v128.load32_lane(palette.addressOf(indices[3]), colors, 3);
}

/** The palette must not be empty. Of two colours that are as near, it gives the first. */
export function nearest(color: i32): i32 {
  if (blockCount === 0) sortIntoBlocks();
  if (blockCount > WINDOW) {
    const level = brightness(color);
    const first = min(max(0, (ranks[level] + 2 - 2 * WINDOW) >> 2), blockCount - WINDOW);
    const end = first + WINDOW;
    const key = leastKey(color, first, end);
    const below = select(level - levels[4 * first - 1], LEVELS, first > 0);
    const above = select(levels[4 * end] - level, LEVELS, end < blockCount);
    if (3 * ((key >> 8) + distance(color, 0)) < min(below * below, above * above)) return key & 255;
  }
  return leastKey(color, 0, blockCount) & 255;
}

/** It takes two blocks a turn. */
// @inline
function leastKey(color: i32, first: i32, end: i32): i32 {
  const redGreen = i32x4.splat((red(color) << 2) | (green(color) << 18));
  const blueOnly = i32x4.splat(blue(color) << 2);
  let least = i32x4.splat(0x7fffffff);
  for (let at = blocks.addressOf(first * BLOCK); at < blocks.addressOf(end * BLOCK); at += 8 * BLOCK) {
    const one = i32x4.add(i32x4.dot_i16x8_s(v128.load(at), redGreen), i32x4.dot_i16x8_s(v128.load(at, 16), blueOnly));
    const two = i32x4.add(
      i32x4.dot_i16x8_s(v128.load(at, 48), redGreen),
      i32x4.dot_i16x8_s(v128.load(at, 64), blueOnly),
    );
    least = i32x4.min_s(least, i32x4.min_s(i32x4.add(one, v128.load(at, 32)), i32x4.add(two, v128.load(at, 80))));
  }
  return leastLane(least);
}

/** A counting sort. */
function sortIntoBlocks(): void {
  const size = paletteSize;
  ranks.fillBytes(0, 0, LEVELS);
  for (let index = 0; index < size; index++) ranks[brightness(palette[index])]++;
  for (let level = 0, count = 0; level < LEVELS; level++) {
    count += ranks[level];
    ranks[level] = count;
  }
  for (let index = 0; index < size; index++) {
    const level = brightness(palette[index]);
    const rank = ranks[level] - 1;
    ranks[level] = rank;
    levels[rank] = level;
    place(rank, index);
  }
  blockCount = 2 * ((size + 7) >> 3);
  // Any colour can fill the last places. None lies beyond them.
  for (let rank = size; rank < 4 * blockCount; rank++) {
    levels[rank] = 2 * LEVELS;
    place(rank, 0);
  }
}

// @inline
function place(rank: i32, index: i32): void {
  const color = palette[index];
  const at = (rank >> 2) * BLOCK + (rank & 3);
  blocks[at] = ((-128 * red(color)) & 0xffff) | ((-128 * green(color)) << 16);
  blocks[at + 4] = (-128 * blue(color)) & 0xffff;
  blocks[at + 8] = (distance(color, 0) << 8) | index;
}

// @inline
function brightness(color: i32): i32 {
  return red(color) + green(color) + blue(color);
}
