// A colour is one RGBA pixel read as a little-endian integer. It is either opaque, or CLEAR.

import { Table } from "./table";

export const CLEAR = 0;
export const OPAQUE: i32 = 0xff000000;

// @inline
export function red(color: i32): i32 {
  return color & 255;
}
// @inline
export function green(color: i32): i32 {
  return (color >> 8) & 255;
}
// @inline
export function blue(color: i32): i32 {
  return (color >> 16) & 255;
}
// @inline
export function pack(r: i32, g: i32, b: i32): i32 {
  return r | (g << 8) | (b << 16) | OPAQUE;
}

/** The squared distance between two colours in RGB. */
// @inline
export function distance(a: i32, b: i32): i32 {
  const r = red(a) - red(b);
  const g = green(a) - green(b);
  const bl = blue(a) - blue(b);
  return r * r + g * g + bl * bl;
}

/** The same for four pairs. */
// @inline
export function distances(a: v128, b: v128): v128 {
  const gaps = v128.or(i8x16.sub_sat_u(a, b), i8x16.sub_sat_u(b, a));
  const redBlue = v128.and(gaps, i32x4.splat(0xff00ff));
  const greenOnly = v128.and(i32x4.shr_u(gaps, 8), i32x4.splat(0xff));
  return i32x4.add(i32x4.dot_i16x8_s(redBlue, redBlue), i32x4.dot_i16x8_s(greenOnly, greenOnly));
}

// @inline
export function leastLane(four: v128): i32 {
  const two = i32x4.min_s(four, i32x4.shuffle(four, four, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.min_s(two, i32x4.shuffle(two, two, 1, 2, 3, 0)), 0);
}

// @inline
export function hash(color: i32, bits: i32): i32 {
  return (color * 0x9e3779b1) >>> (32 - bits);
}

/** The tally is a histogram: distinct colours in order of arrival, each with a weight. */
const TALLY_CAPACITY = 32768;
export let tallySize = 0;
export const tallyColors = changetype<Table<i32>>(memory.data(4 * TALLY_CAPACITY, 64));
export const tallyWeights = changetype<Table<i32>>(memory.data(4 * TALLY_CAPACITY, 64));
/** A position plus one, or 0. Only so many bits of a hash are in use, so that a small tally stays in the cache. */
const tallySlots = changetype<Table<u16>>(memory.data(2 * 65536, 64));
let tallyBits = 0;

export function clearTally(capacity: i32): void {
  tallySize = 0;
  tallyBits = 33 - clz(capacity - 1);
  tallySlots.fillBytes(0, 0, 2 << tallyBits);
}

/** Returns the colour's position, or -1 if it is new and there is no room. */
// @inline
export function tally(color: i32, weight: i32): i32 {
  let slot = hash(color, tallyBits);
  while (tallySlots[slot] !== 0) {
    const position = tallySlots[slot] - 1;
    if (tallyColors[position] === color) {
      tallyWeights[position] += weight;
      return position;
    }
    slot = (slot + 1) & ((1 << tallyBits) - 1);
  }
  if (2 * tallySize === 1 << tallyBits) return -1;
  tallyColors[tallySize] = color;
  tallyWeights[tallySize] = weight;
  tallySize++;
  tallySlots[slot] = tallySize;
  return tallySize - 1;
}

// @inline
export function withAlpha(color: i32, alpha: i32): i32 {
  return (color & 0xffffff) | (alpha << 24);
}

/** `a * b / c`, with a product of 64 bits. */
export function mulDiv(a: i32, b: i32, c: i32): i32 {
  return i32((i64(a) * i64(b)) / i64(c));
}
