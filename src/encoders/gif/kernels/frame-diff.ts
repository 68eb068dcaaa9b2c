// Compares the latest frame (`wanted`) with what the GIF shows so far (`shown`). A dirty pixel is one that differs.

import { blue, CLEAR, green, OPAQUE, pack, red } from "./colors";
import { colorsOf, palette, paletteSize } from "./search";
import { fourBytes, pixelTable, Table } from "./table";

export let width = 0;
export let height = 0;
/** RGBA from the painter. */
export let input = changetype<Table<i32>>(0);
export let wanted = changetype<Table<i32>>(0);
export let shown = changetype<Table<i32>>(0);
/** `wanted` and `shown` when most of the picture was last new. What a sprite uncovers has to look as it did then. */
export let backdrop = changetype<Table<i32>>(0);
export let backdropShown = changetype<Table<i32>>(0);

export let states = changetype<Table<u8>>(0);
export const KEEP = 0;
export const PAINT = 1;
/** The pixel has not changed, but was erased along with others, so it needs the colour that it showed. */
export const RESTORE = 2;
export let dirtyCount = 0;

/** The image that is being made: a rectangle that holds every dirty pixel, and its indices row by row. */
export let left = 0;
export let top = 0;
export let right = 0;
export let bottom = 0;
export let indices = changetype<Table<u8>>(0);
/** Like `indices`: whether compression may choose a similar colour for the pixel, if it is dirty and not exact. */
export let loose = changetype<Table<u8>>(0);
/** The compressed image. */
export let codes = changetype<Table<i32>>(0);

/** A box around the pixels that have turned transparent. A GIF can only do that by erasing the previous image. */
export let clearedLeft = 0;
export let clearedTop = 0;
export let clearedRight = 0;
export let clearedBottom = 0;

/** The colour that soft edges are blended with, or CLEAR for none. */
let matte = 0;

/** Places the arrays that have an element for each pixel. It is called once, before all else. */
export function allocate(columns: i32, rows: i32, matteColor: i32): void {
  matte = matteColor;
  width = columns;
  height = rows;
  input = pixelTable<i32>(width, height);
  wanted = pixelTable<i32>(width, height);
  shown = pixelTable<i32>(width, height);
  backdrop = pixelTable<i32>(width, height);
  backdropShown = pixelTable<i32>(width, height);
  states = pixelTable<u8>(width, height);
  indices = pixelTable<u8>(width, height);
  loose = pixelTable<u8>(width, height);
  codes = pixelTable<i32>(width, height);
}

/** Takes in the area that may have changed, whose rows `input` holds from the column `inputLeft` on. Returns `dirtyCount`. */
export function update(
  areaLeft: i32,
  areaTop: i32,
  areaRight: i32,
  areaBottom: i32,
  inputLeft: i32,
  inputWidth: i32,
): i32 {
  left = width;
  top = height;
  right = 0;
  bottom = 0;
  clearedLeft = width;
  clearedTop = height;
  clearedRight = 0;
  clearedBottom = 0;
  dirtyCount = 0;
  for (let y = areaTop; y < areaBottom; y++)
    updateRow(y, areaLeft, areaRight, input.from((y - areaTop) * inputWidth - inputLeft));
  return dirtyCount;
}

export function updateRow(y: i32, from: i32, to: i32, inputs: Table<i32>): void {
  const row = y * width;
  let count = 0;
  let first = to;
  let last = -1;
  let x = from;
  // Four pixels at a time, for as long as they are opaque.
  const colors = wanted;
  const marks = states;
  for (; x + 4 <= to; x += 4) {
    const four = v128.load(inputs.addressOf(x));
    if (!i32x4.all_true(i32x4.ge_u(four, i32x4.splat(OPAQUE)))) break;
    const changes = i32x4.bitmask(i32x4.ne(four, v128.load(colors.addressOf(row + x))));
    v128.store(colors.addressOf(row + x), four);
    // The product spreads four bits over four bytes.
    store<i32>(marks.addressOf(row + x), (changes * 0x204081) & 0x1010101);
    if (changes === 0) continue;
    count += popcnt(changes);
    if (last < 0) first = x + ctz(changes);
    last = x + 31 - clz(changes);
  }
  for (; x < to; x++) {
    let color = inputs[x];
    if (color >>> 24 !== 255) {
      color = color === CLEAR ? CLEAR : flatten(color);
      if (color === CLEAR) {
        if (wanted[row + x] !== CLEAR) noteCleared(x, y);
        continue;
      }
    }
    const isChanged = color !== wanted[row + x];
    wanted[row + x] = color;
    states[row + x] = isChanged;
    count += isChanged;
    first = select(x, first, isChanged & (last < 0));
    last = select(x, last, isChanged);
  }
  noteDirty(y, first, last, count);
}

// @inline
function noteDirty(y: i32, first: i32, last: i32, count: i32): void {
  if (count === 0) return;
  dirtyCount += count;
  left = min(left, first);
  right = max(right, last + 1);
  top = min(top, y);
  bottom = max(bottom, y + 1);
}

// @inline
function noteCleared(x: i32, y: i32): void {
  wanted[y * width + x] = CLEAR;
  clearedLeft = min(clearedLeft, x);
  clearedRight = max(clearedRight, x + 1);
  clearedTop = min(clearedTop, y);
  clearedBottom = y + 1;
}

/** GIF has no partial transparency. Soft pixels are blended with the matte, or else cut at half. */
// @inline
function flatten(color: i32): i32 {
  const alpha = color >>> 24;
  if (matte === CLEAR) return alpha < 128 ? CLEAR : color | OPAQUE;
  if (alpha === 0) return CLEAR;
  const r = mix(red(color), red(matte), alpha);
  const g = mix(green(color), green(matte), alpha);
  return pack(r, g, mix(blue(color), blue(matte), alpha));
}

// @inline
function mix(above: i32, below: i32, alpha: i32): i32 {
  return (above * alpha + below * (255 - alpha) + 127) / 255;
}

/** The player makes this part of a row transparent before it draws the next image. */
export function eraseRow(y: i32, from: i32, to: i32): void {
  let count = 0;
  let first = to;
  let last = -1;
  for (let x = from, at = y * width + from; x < to; x++, at++) {
    if (states[at] === PAINT || wanted[at] === CLEAR) shown[at] = CLEAR;
    else {
      states[at] = RESTORE;
      count++;
      first = min(first, x);
      last = x;
    }
  }
  noteDirty(y, first, last, count);
}

/** Notes what a player shows after the image. */
export function show(): void {
  for (let y = top; y < bottom; y++) showRow(y);
}

export function showRow(y: i32): void {
  const length = right - left;
  const colors = shown.from(y * width + left);
  const chosen = indices.from((y - top) * length);
  const clearIndex = paletteSize;
  let x = 0;
  for (; x + 4 <= length; x += 4) {
    const isKept = i32x4.eq(fourBytes(chosen, x), i32x4.splat(clearIndex));
    v128.store(colors.addressOf(x), v128.bitselect(v128.load(colors.addressOf(x)), colorsOf(chosen.from(x)), isKept));
  }
  for (; x < length; x++) if (chosen[x] !== clearIndex) colors[x] = palette[chosen[x]];
  states.fillBytes(KEEP, y * width + left, right - left);
}

/**
 * Whether a pixel lies in a gradient or a flat area, if only at its edge. Errors show most there.
 * It looks three pixels each way, which the host's margin around `wanted` allows.
 */
// @inline
export function isSmooth(at: i32): i32 {
  return i32x4.extract_lane(areSmooth(wanted.addressOf(at), 4 * width), 0) & 1;
}

/** The same for four pixels from `address` on, as a mask. */
// @inline
export function areSmooth(address: usize, rowBytes: usize): v128 {
  const raised = i32x4.add(v128.load(address), i32x4.splat(0x040404));
  return v128.and(areNear(raised, address, 12), areNear(raised, address, 3 * rowBytes));
}

/** Whether a pixel to either side is within 4 in every channel, given colours that have had 4 added to each. */
// @inline
function areNear(raised: v128, address: usize, step: usize): v128 {
  const before = v128.and(i32x4.sub(raised, v128.load(address - step)), i32x4.splat(0xf8f8f8));
  const after = v128.and(i32x4.sub(raised, v128.load(address + step)), i32x4.splat(0xf8f8f8));
  return i32x4.eq(i32x4.min_u(before, after), i32x4.splat(0));
}
