// Makes a palette for the tally, by splitting whichever box of its colours has the most error, and then by k-means.

import { blue, distance, green, leastLane, mulDiv, pack, red, tallyColors, tallySize, tallyWeights } from "./colors";
import { nearest, palette, paletteSize, usePalette } from "./search";
import { fourBytes, Table } from "./table";

let boxCount = 0;
/** A box is the tally's colours from its start up to its end. */
const boxStart = changetype<Table<i32>>(memory.data(4 * 256, 64));
const boxEnd = changetype<Table<i32>>(memory.data(4 * 256, 64));
const boxMean = changetype<Table<i32>>(memory.data(4 * 256, 64));
/** For the channel with the widest spread: its summed squared error, the bit at which it starts, and its mean. */
const boxSpread = changetype<Table<i32>>(memory.data(4 * 256, 64));
const boxShift = changetype<Table<i32>>(memory.data(4 * 256, 64));
const boxMiddle = changetype<Table<i32>>(memory.data(4 * 256, 64));
/** A quarter of the summed squared error of all channels. */
const boxError = changetype<Table<i32>>(memory.data(4 * 256, 64));
let tallyWeight = 0;

export function startBoxes(): void {
  boxSpread.fillBytes(0, 0, 4 * 256);
  boxCount = tallySize > 0;
  if (boxCount > 0) tallyWeight = measureBox(0, 0, tallySize);
}

/** Splits until there are so many boxes, or none has an error. Returns the mean squared error, in sixteenths. */
export function splitBoxes(count: i32): i32 {
  while (boxCount > 0 && boxCount < count && splitWorstBox()) boxCount++;
  let error = 0;
  for (let box = 0; box < boxCount; box++) error += boxError[box];
  return mulDiv(error, 64, max(1, tallyWeight));
}

function splitWorstBox(): i32 {
  let widths = i32x4.splat(0);
  for (let box = 0; box < boxCount; box += 4) widths = i32x4.max_s(widths, v128.load(boxSpread.addressOf(box)));
  const widest = -leastLane(i32x4.neg(widths));
  if (widest === 0) return 0;
  let worst = 0;
  while (!v128.any_true(i32x4.eq(v128.load(boxSpread.addressOf(worst)), i32x4.splat(widest)))) worst += 4;
  worst += ctz(i32x4.bitmask(i32x4.eq(v128.load(boxSpread.addressOf(worst)), i32x4.splat(widest))));
  const end = boxEnd[worst];
  const shift = boxShift[worst];
  const middle = boxMiddle[worst];
  let cut = boxStart[worst];
  // Swapping every time spares a branch that no processor could predict.
  for (let at = cut; at < end; at++) {
    const color = tallyColors[at];
    const weight = tallyWeights[at];
    tallyColors[at] = tallyColors[cut];
    tallyWeights[at] = tallyWeights[cut];
    tallyColors[cut] = color;
    tallyWeights[cut] = weight;
    cut += ((color >> shift) & 255) <= middle;
  }
  measureBox(worst, boxStart[worst], cut);
  measureBox(boxCount, cut, end);
  return 1;
}

/**
 * Returns the box's weight. Channels count from 128, which keeps the sums within 31 bits up to a weight of 131,072.
 */
function measureBox(box: i32, start: i32, end: i32): i32 {
  // A colour is opaque, so its last lane comes to 1 and sums the weights.
  const middle = i32x4(128, 128, 128, 254);
  let sums = i32x4.splat(0);
  let squares = sums;
  for (let at = start; at < end; at++) {
    const channels = i32x4.sub(fourBytes(changetype<Table<u8>>(tallyColors), 4 * at), middle);
    const weighted = i32x4.mul(channels, v128.load32_splat(tallyWeights.addressOf(at)));
    sums = i32x4.add(sums, weighted);
    squares = i32x4.add(squares, i32x4.mul(weighted, channels));
  }
  const r = i32x4.extract_lane(sums, 0);
  const g = i32x4.extract_lane(sums, 1);
  const b = i32x4.extract_lane(sums, 2);
  const total = i32x4.extract_lane(sums, 3);
  const rr = i32x4.extract_lane(squares, 0) - mulDiv(r, r, total);
  const gg = i32x4.extract_lane(squares, 1) - mulDiv(g, g, total);
  const bb = i32x4.extract_lane(squares, 2) - mulDiv(b, b, total);
  const spread = max(rr, max(gg, bb));
  boxStart[box] = start;
  boxEnd[box] = end;
  boxMean[box] = meanOf(r + 128 * total, g + 128 * total, b + 128 * total, total);
  boxSpread[box] = spread;
  boxShift[box] = spread === rr ? 0 : spread === gg ? 8 : 16;
  boxMiddle[box] = ((spread === rr ? r : spread === gg ? g : b) + 128 * total) / total;
  boxError[box] = (rr >> 2) + (gg >> 2) + (bb >> 2);
  return total;
}

// @inline
function meanOf(r: i32, g: i32, b: i32, total: i32): i32 {
  const half = total >> 1;
  return pack((r + half) / total, (g + half) / total, (b + half) / total);
}

/** Adds the boxes' colours to the palette in use. */
export function adoptBoxes(): void {
  for (let box = 0; box < boxCount; box++) palette[paletteSize + box] = boxMean[box];
  usePalette(paletteSize + boxCount);
}

const sums = changetype<Table<i32>>(memory.data(4 * 1024, 64));

/** Moves each of the palette's colours, but the first `fixed`, to the mean of the tally's that are nearest to it. */
export function recenter(fixed: i32): void {
  sums.fillBytes(0, 0, 4096);
  for (let at = 0; at < tallySize; at++) {
    const color = tallyColors[at];
    const weight = tallyWeights[at];
    const row = 4 * nearest(color);
    sums[row] += weight * red(color);
    sums[row + 1] += weight * green(color);
    sums[row + 2] += weight * blue(color);
    sums[row + 3] += weight;
  }
  for (let row = 4 * fixed; row < 4 * paletteSize; row += 4)
    if (sums[row + 3] > 0) palette[row / 4] = meanOf(sums[row], sums[row + 1], sums[row + 2], sums[row + 3]);
  usePalette(paletteSize);
}

/** A sample of its own on which palettes are compared. */
let probeCount = 0;
const probeColors = changetype<Table<i32>>(memory.data(4 * 4096, 64));
const probeWeights = changetype<Table<i32>>(memory.data(4 * 4096, 64));

export function keepTallyAsProbes(): void {
  probeCount = min(4096, tallySize);
  for (let at = 0; at < probeCount; at++) {
    probeColors[at] = tallyColors[at];
    probeWeights[at] = tallyWeights[at];
  }
}

/** The mean squared error of the palette in use, in sixteenths. */
export function errorOnProbes(): i32 {
  let error = 0;
  let total = 0;
  for (let at = 0; at < probeCount; at++) {
    error += probeWeights[at] * min(0xffff, distance(probeColors[at], palette[nearest(probeColors[at])]));
    total += probeWeights[at];
  }
  return mulDiv(error, 16, max(1, total));
}
