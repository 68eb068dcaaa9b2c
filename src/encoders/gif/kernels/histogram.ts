// Passes over the dirty pixels that fill the tally.

import { CLEAR, clearTally, mulDiv, tally, tallyColors, tallySize, withAlpha } from "./colors";
import {
  backdrop,
  backdropShown,
  bottom,
  dirtyCount,
  height,
  indices,
  isSmooth,
  KEEP,
  left,
  loose,
  RESTORE,
  right,
  shown,
  states,
  top,
  wanted,
  width,
} from "./frame-diff";
import { indexOf, paletteSize } from "./search";
import { Table } from "./table";

/**
 * Tallies the colours of all dirty pixels, and sets each index to its colour's position.
 * False if there are more than `most`.
 */
export function tallyDirty(most: i32): i32 {
  clearTally(256);
  for (let y = top; y < bottom; y++) if (!tallyDirtyRow(y, most)) return 0;
  return 1;
}

export function tallyDirtyRow(y: i32, most: i32): i32 {
  let previous = CLEAR;
  let position = 0;
  let to = (y - top) * (right - left);
  for (let at = y * width + left; at < y * width + right; at++, to++) {
    if (states[at] === KEEP) {
      indices[to] = 255;
      continue;
    }
    let color = select(backdropShown[at], wanted[at], wanted[at] === backdrop[at]);
    color = select(shown[at], color, states[at] === RESTORE);
    if (color !== previous) {
      position = tally(color, 0);
      if (tallySize > most) return 0;
      previous = color;
    }
    indices[to] = position;
  }
  return 1;
}

const renumbered = changetype<Table<u8>>(memory.data(256, 64));

/** Turns those positions into the palette's indices. False, with nothing changed, if it lacks a colour. */
export function renumber(): i32 {
  for (let position = 0; position < tallySize; position++) {
    const index = indexOf(tallyColors[position]);
    if (index < 0) return 0;
    renumbered[position] = index;
  }
  renumbered[255] = paletteSize;
  const count = (right - left) * (bottom - top);
  for (let at = 0; at < count; at++) indices[at] = renumbered[indices[at]];
  loose.fillBytes(0, 0, count);
  return 1;
}

/** How far a colour has to run, across or down, to count as flat. */
const RUN = 7;

/** Tallies the colours of flat areas and straight lines in and around a rectangle, at one pixel in `step`. */
export function tallyFlats(
  colors: Table<i32>,
  areaLeft: i32,
  areaTop: i32,
  areaRight: i32,
  areaBottom: i32,
  step: i32,
): void {
  clearTally(4096);
  for (let y = max(0, areaTop - RUN); y < min(height, areaBottom + RUN); y++) {
    // Each row starts elsewhere, so that the probes meet every thin line.
    for (let x = max(0, areaLeft - RUN) + ((4 * y) % step); x < min(width, areaRight + RUN); x += step) {
      const from = colors.from(y * width + x);
      if (((x + RUN < width && runs(from, 1)) || (y + RUN < height && runs(from, width))) && from[0] !== CLEAR)
        tally(from[0], 1);
    }
  }
}

// @inline
function runs(colors: Table<i32>, step: i32): i32 {
  for (let offset = RUN; offset > 0; offset--) if (colors[offset * step] !== colors[0]) return 0;
  return 1;
}

/**
 * Tallies, at one pixel in `step`, the colours that may have to be exact. Their alpha says why: 1 for a colour of the
 * palette in use, 2 for one to restore, and 3 for what a smooth part of the backdrop showed.
 */
export function tallyNeeds(step: i32): void {
  clearTally(4096);
  for (let y = top; y < bottom; y++) {
    for (let at = y * width + left + ((5 * y) % step); at < y * width + right; at += step) {
      // A sample takes in the backdrop that is in view too, so that it finds the same colours each time.
      if (states[at] === KEEP && step === 1) continue;
      const color = wanted[at];
      let need = 0;
      if (states[at] === RESTORE) need = withAlpha(shown[at], 2);
      else if (color === backdrop[at] && color !== CLEAR && isSmooth(at)) need = withAlpha(backdropShown[at], 3);
      else if (indexOf(color) >= 0) need = withAlpha(color, 1);
      if (need !== 0) tally(need, 1);
    }
  }
}

/** An error counts so many times in a smooth area. */
const SMOOTH_WEIGHT = 2;

/**
 * Tallies about `count` dirty pixels, but for those whose colour is in the palette in use. Returns how many the rest
 * stand for. Each seed picks other pixels.
 */
export function tallySample(count: i32, seed: i32): i32 {
  clearTally(2 * count);
  const spread = max(1, (2 * dirtyCount + count / 2) / count - 1);
  let random = seed;
  let seen = 0;
  let taken = 0;
  let x = left;
  for (let y = top; y < bottom; y++, x -= right - left) {
    while (x < right) {
      const at = y * width + x;
      if (states[at] !== KEEP && seen < 2 * count) {
        seen++;
        if (indexOf(wanted[at]) < 0) {
          taken++;
          tally(wanted[at], select(SMOOTH_WEIGHT, 1, isSmooth(at)));
        }
      }
      // Uneven steps, since even ones could fall in with a pattern.
      random = random * 1664525 + 1013904223;
      x += 1 + (((random >>> 17) * spread) >>> 15);
    }
  }
  return mulDiv(dirtyCount, taken, max(1, seen));
}
