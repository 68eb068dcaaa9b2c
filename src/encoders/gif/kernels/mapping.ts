// Gives each dirty pixel an index of the palette in use, and says whether compression may choose a similar one instead.

import { blue, distance, green, hash, pack, red, withAlpha } from "./colors";
import {
  areSmooth,
  backdrop,
  backdropShown,
  bottom,
  indices,
  KEEP,
  left,
  loose,
  PAINT,
  right,
  shown,
  states,
  top,
  wanted,
  width,
} from "./frame-diff";
import { indexOf, nearest, palette, paletteSize } from "./search";
import { fourBytes, Table } from "./table";

/** A smaller squared error leaves no band that shows. */
const MIN_DITHERED = 4;
/** Colours further apart, squared, would mix into visible grain. */
const WIDEST_MIX = 600;

const UNKNOWN = 255;
/** For each cell of 4 x 4 x 4 colours, found when first needed: the nearest index, and the one to dither with. */
const cells = changetype<Table<u8>>(memory.data(262144, 64));
const partners = changetype<Table<u8>>(memory.data(262144, 64));
/** A cell with several of the palette's colours stays unknown, so that each of them finds itself. */
const isCrowded = changetype<Table<u8>>(memory.data(262144, 64));
/** Whether those three belong to the palette in use. Small images never need them. */
let hasCells = 0;
/** Single colours, with their nearest index in place of the alpha. */
const recent = changetype<Table<i32>>(memory.data(4 * 8192, 64));

export function forgetMappings(): void {
  hasCells = 0;
  recent.fillBytes(UNKNOWN, 0, 32768);
}

function prepareCells(): void {
  hasCells = 1;
  cells.fillBytes(UNKNOWN, 0, 262144);
  partners.fillBytes(UNKNOWN, 0, 262144);
  isCrowded.fillBytes(0, 0, 262144);
  for (let index = 0; index < paletteSize; index++) {
    const cell = cellOf(palette[index]);
    isCrowded[cell] |= cells[cell] !== UNKNOWN;
    cells[cell] = select(UNKNOWN, index, isCrowded[cell]);
  }
}

// @inline
function cellOf(color: i32): i32 {
  return ((color >> 2) & 0x3f) | ((color >> 4) & 0xfc0) | ((color >> 6) & 0x3f000);
}
// @inline
function centerOf(color: i32): i32 {
  return (color & 0xfcfcfc) | 0x020202;
}

/**
 * `care` says which pixels get a search for their exact colour: 0 for none, 1 for those in smooth areas, 2 for all.
 * The others take the index of their 4 x 4 x 4 cell, which is quicker.
 */
export function mapDirty(care: i32): void {
  if (care < 2 && !hasCells) prepareCells();
  for (let y = top; y < bottom; y++) mapRow(y, care);
}

export function mapRow(y: i32, care: i32): void {
  const length = right - left;
  const start = y * width + left;
  const colors = wanted.from(start);
  const behind = backdrop.from(start);
  const marks = states.from(start);
  const chosen = indices.from((y - top) * length);
  const looseness = loose.from((y - top) * length);
  const rowBytes = 4 * width;
  const clearIndex = i32x4.splat(paletteSize);
  const isPlain = i32x4.splat(care < 2 ? -1 : 0);
  looseness.fillBytes(true, 0, length);
  // Most pixels need only the index of their cell. A branch for each would be mispredicted, so a bit mask lists the rest.
  for (let from = 0; from < length; from += 64) {
    const count = min(64, length - from);
    let unsettled: u64 = 0;
    let smooth: u64 = 0;
    let bit = 0;
    do {
      const x = from + bit;
      const four = v128.load(colors.addressOf(x));
      const state = fourBytes(marks, x);
      const isKept = i32x4.eq(state, i32x4.splat(KEEP));
      const found = v128.bitselect(clearIndex, indicesOfCells(four), isKept);
      const smoothFour = areSmooth(colors.addressOf(x), rowBytes);
      const needsCare = v128.or(
        v128.or(smoothFour, i32x4.eq(four, v128.load(behind.addressOf(x)))),
        i32x4.eq(found, i32x4.splat(UNKNOWN)),
      );
      const isSettled = v128.or(isKept, v128.andnot(v128.and(isPlain, i32x4.eq(state, i32x4.splat(PAINT))), needsCare));
      v128.store32_lane(
        chosen.addressOf(x),
        i8x16.shuffle(found, found, 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
        0,
      );
      unsettled |= u64(i32x4.bitmask(isSettled) ^ 15) << bit;
      smooth |= u64(i32x4.bitmask(smoothFour)) << bit;
      bit += 4;
    } while (bit < count);
    for (unsettled &= ~u64(0) >> (64 - count); unsettled !== 0; unsettled &= unsettled - 1) {
      const bit = ctz(unsettled);
      const x = from + i32(bit);
      const color = colors[x];
      looseness[x] = false;
      if (marks[x] !== PAINT) {
        chosen[x] = nearestRecent(shown[start + x]);
        continue;
      }
      const isSmooth = i32(smooth >> bit) & 1;
      const asBackdrop = i32(color === behind[x]);
      let index = care + isSmooth >= 2 ? nearestRecent(color) : cells[cellOf(color)];
      if (index === UNKNOWN) index = nearestOfCell(color);
      const before = asBackdrop ? indexOf(backdropShown[start + x]) : -1;
      if (before >= 0) index = before;
      else if (isSmooth & (distance(color, palette[index]) >= MIN_DITHERED))
        index = dithered(color, index, left + x, y);
      // What has been uncovered is likely to stay in view.
      else looseness[x] = !(isSmooth | asBackdrop);
      chosen[x] = index;
    }
  }
}

// @inline
function indicesOfCells(colors: v128): v128 {
  const at = v128.or(v128.or(bitsOf(colors, 2, 0x3f), bitsOf(colors, 4, 0xfc0)), bitsOf(colors, 6, 0x3f000));
  return i32x4(
    cells[i32x4.extract_lane(at, 0)],
    cells[i32x4.extract_lane(at, 1)],
    cells[i32x4.extract_lane(at, 2)],
    cells[i32x4.extract_lane(at, 3)],
  );
}

// @inline
function bitsOf(colors: v128, shift: i32, mask: i32): v128 {
  return v128.and(i32x4.shr_u(colors, shift), i32x4.splat(mask));
}

// @inline
function nearestRecent(color: i32): i32 {
  const slot = hash(color, 13);
  if (recent[slot] >>> 24 === UNKNOWN || ((recent[slot] ^ color) & 0xffffff) !== 0)
    recent[slot] = withAlpha(color, nearest(color));
  return recent[slot] >>> 24;
}

function nearestOfCell(color: i32): i32 {
  const cell = cellOf(color);
  if (isCrowded[cell]) return nearestRecent(color);
  cells[cell] = nearest(centerOf(color));
  return cells[cell];
}

/** The nearest index, or one on the colour's far side, in such shares that they average out to it. */
// @inline
function dithered(color: i32, index: i32, x: i32, y: i32): i32 {
  const near = palette[index];
  let partner = hasCells ? partners[cellOf(color)] : nearestBeyond(color, near);
  if (partner === UNKNOWN) {
    partner = nearestBeyond(centerOf(color), near);
    partners[cellOf(color)] = partner;
  }
  const span = distance(near, palette[partner]);
  // By the law of cosines, this over twice the span is how far along from one to the other the colour lies.
  const along = distance(color, near) + span - distance(color, palette[partner]);
  // The 4 x 4 Bayer matrix, from 0 to 15.
  const threshold = (((x ^ y) & 1) << 3) | ((y & 1) << 2) | ((x ^ y) & 2) | ((y & 2) >> 1);
  return select(partner, index, (span <= WIDEST_MIX) & (16 * along > (2 * threshold + 1) * span));
}

function nearestBeyond(color: i32, from: i32): i32 {
  return nearest(
    pack(beyond(red(color), red(from)), beyond(green(color), green(from)), beyond(blue(color), blue(from))),
  );
}

// @inline
function beyond(value: i32, from: i32): i32 {
  return min(255, max(0, 3 * value - 2 * from));
}
