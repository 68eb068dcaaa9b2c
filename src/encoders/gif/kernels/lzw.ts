// LZW with a bounded error. Where a string in the dictionary cannot go on with a pixel's own index, it goes on with
// another that shows the same colour or, for a loose pixel, one that adds at most the slack to its squared error.

import { CLEAR, distances, mulDiv } from "./colors";
import {
  CODE_BITS,
  clearChild,
  extend,
  lastIndex,
  MAX_CODES,
  NO_KEY,
  nearestExtension,
  startString,
} from "./dictionary";
import {
  bottom,
  codes,
  indices,
  input,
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
import { colorsOf, paletteSize } from "./search";
import { fourBytes, ROW_PIXELS, Table } from "./table";

/** Codes between two looks at whether a full dictionary still suits the picture. */
const REVIEW_CODES = 256;

/** For each pixel of a row: the colour to come close to, as (r, g) and b, and the key that an extension has to beat. */
const redGreens = changetype<Table<i32>>(memory.data(4 * ROW_PIXELS, 64));
const blues = changetype<Table<i32>>(memory.data(4 * ROW_PIXELS, 64));
const limits = changetype<Table<i32>>(memory.data(4 * ROW_PIXELS, 64));
/** The error of leaving the pixel as it shows, shifted as in a key. */
const clearKeys = changetype<Table<i32>>(memory.data(4 * ROW_PIXELS, 64));

let indexBits = 0;
let codeBits = 0;
let nextCode = 0;
/**
 * The pixel at which the dictionary was emptied, filled up or last reviewed, and the codes written since while full.
 */
let since = 0;
let codesWhileFull = 0;
let pixelsToFill = 0;

let codeWords = 0;
let pending = 0;
let pendingBits = 0;

export function startCodes(): void {
  codeWords = 0;
  pending = 0;
  pendingBits = 0;
}

/**
 * Adds a band of the image's rows to `codes`, and returns their length in bits. `indices` is changed to what they
 * decode to. A band starts with an empty dictionary, so its codes do not depend on the band before.
 */
export function compress(bits: i32, slack: i32, fromRow: i32, toRow: i32): i32 {
  const start = (fromRow - top) * (right - left);
  indexBits = bits;
  restart(start);
  if (fromRow === top) write(1 << bits);
  let code = indices[start];
  for (let y = fromRow; y < toRow; y++) {
    prepareRow(y, slack);
    code = compressRow(y, i32(y === fromRow), code);
  }
  write(code);
  // A decoder adds an entry for the last code too, which may widen the next.
  if (nextCode === 1 << codeBits && nextCode < MAX_CODES) codeBits++;
  // The last band ends with the end-of-image code. Any other ends with the clear code, which is one less.
  write((1 << bits) + i32(toRow === bottom));
  return flush();
}

/** The same for a band that was compressed elsewhere, and whose bits have been put in `input`. */
export function appendCodes(length: i32): i32 {
  for (let at = 0; at < length; at += 16) {
    codeBits = min(16, length - at);
    write(changetype<Table<u16>>(input)[at >> 4]);
  }
  return flush();
}

function flush(): i32 {
  codes[codeWords] = pending;
  return 32 * codeWords + pendingBits;
}

/** Works out, four pixels at a time, all that does not depend on the string matched so far. */
export function prepareRow(y: i32, slack: i32): void {
  const length = right - left;
  const chosen = indices.from((y - top) * length);
  const looseness = loose.from((y - top) * length);
  const before = shown.from(y * width + left);
  const colors = wanted.from(y * width + left);
  const marks = states.from(y * width + left);
  const clearIndex = i32x4.splat(paletteSize);
  const slacks = i32x4.splat(slack);
  const one = i32x4.splat(1);
  const clear = i32x4.splat(CLEAR);
  let x = 0;
  // In a for loop, V8 would build the constant vectors again on every turn.
  do {
    const old = v128.load(before.addressOf(x));
    const color = v128.load(colors.addressOf(x));
    const isKept = i32x4.eq(fourBytes(chosen, x), clearIndex);
    const own = v128.bitselect(old, colorsOf(chosen.from(x)), isKept);
    const isLoose = v128.andnot(i32x4.eq(fourBytes(looseness, x), one), v128.or(isKept, i32x4.eq(own, color)));
    const target = v128.bitselect(color, own, isLoose);
    const most = i32x4.add(distances(own, target), v128.and(slacks, isLoose));
    const mayStay = v128.and(i32x4.eq(fourBytes(marks, x), i32x4.splat(PAINT)), i32x4.ne(old, clear));
    const clearKey = i32x4.shl(distances(old, target), CODE_BITS);
    v128.store(
      redGreens.addressOf(x),
      i8x16.shuffle(target, clear, 0, 16, 1, 16, 4, 16, 5, 16, 8, 16, 9, 16, 12, 16, 13, 16),
    );
    v128.store(blues.addressOf(x), i32x4.shr_u(i32x4.shl(target, 8), 24));
    v128.store(limits.addressOf(x), v128.and(i32x4.shl(i32x4.add(most, one), CODE_BITS), i32x4.ne(own, clear)));
    v128.store(clearKeys.addressOf(x), v128.bitselect(clearKey, i32x4.splat(NO_KEY), mayStay));
    x += 4;
  } while (x < length);
}

/** `code` is the string matched so far. */
export function compressRow(y: i32, firstX: i32, code: i32): i32 {
  const clearIndex = paletteSize;
  const length = right - left;
  const start = (y - top) * length;
  const chosen = indices.from(start);
  for (let x = firstX; x < length; x++) {
    const index = chosen[x];
    if (index === clearIndex && clearChild[code] !== NO_KEY) {
      code = clearChild[code];
      continue;
    }
    const opaque = nearestExtension(
      code,
      v128.load32_splat(redGreens.addressOf(x)),
      v128.load32_splat(blues.addressOf(x)),
    );
    const next = min(opaque, min(limits[x], clearKeys[x] | clearChild[code])) & (MAX_CODES - 1);
    if (next !== 0) {
      code = next;
      chosen[x] = lastIndex[next];
    } else {
      write(code);
      learn(code, index, start + x);
      code = index;
    }
  }
  return code;
}

// @inline
function learn(code: i32, index: i32, pixel: i32): void {
  const added = nextCode;
  if (added === MAX_CODES) {
    codesWhileFull++;
    if (codesWhileFull === REVIEW_CODES) review(pixel);
    return;
  }
  codeBits += added === 1 << codeBits;
  extend(code, index, added);
  nextCode = added + 1;
  if (nextCode < MAX_CODES) return;
  pixelsToFill = pixel - since;
  since = pixel;
  codesWhileFull = 0;
}

/** A full dictionary stays while it does better than building one did, by enough to pay for its longer codes. */
function review(pixel: i32): void {
  const whileFilling = mulDiv(pixelsToFill, REVIEW_CODES, MAX_CODES - (1 << indexBits));
  if (5 * (pixel - since) < 6 * whileFilling) {
    write(1 << indexBits);
    restart(pixel);
  }
  since = pixel;
  codesWhileFull = 0;
}

function restart(pixel: i32): void {
  for (let index = 0; index <= paletteSize; index++) startString(index, index);
  codeBits = indexBits + 1;
  nextCode = (1 << indexBits) + 2;
  since = pixel;
}

/** It stores the word whether or not that is full, which is quicker than asking. */
// @inline
function write(code: i32): void {
  const word = pending | (code << pendingBits);
  const count = pendingBits + codeBits;
  codes[codeWords] = word;
  codeWords += count >> 5;
  pending = select(code >>> (32 - pendingBits), word, count >= 32);
  pendingBits = count & 31;
}
