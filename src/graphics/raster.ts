// Arrays of RGBA pixels, row by row from the top left.

import { clamp, type Rect, type Size } from "../engine/core/values/geometry.js";
import { NO_RECT, type Pixels } from "../engine/display/pixels.js";

/** Premultiplied pixels. Each is one number, with red in its lowest byte. */
export interface Texture extends Size {
  readonly texels: Int32Array;
}

export interface StraightImage extends Readonly<Size> {
  readonly data: Uint8ClampedArray;
}

/** Picks red and blue out of a pixel, or green and alpha after a shift by 8. Both can then be worked on at once. */
export const EVEN = 0x00ff00ff;

/** A pixel times `level` over 255, rounded. */
export function faded(pixel: number, level: number): number {
  const even = Math.imul(pixel & EVEN, level) + 0x00800080;
  const odd = Math.imul((pixel >> 8) & EVEN, level) + 0x00800080;
  return (((even + ((even >> 8) & EVEN)) >> 8) & EVEN) | ((odd + ((odd >> 8) & EVEN)) & ~EVEN);
}

/** The same memory, with one number for each pixel. */
export function wordsOf({ buffer, byteOffset, length }: Uint8Array | Uint8ClampedArray): Int32Array {
  return new Int32Array(buffer, byteOffset, length / 4);
}

/** The same memory, with one number for each channel. */
export function bytesOf({ buffer, byteOffset, byteLength }: Int32Array): Uint8ClampedArray {
  return new Uint8ClampedArray(buffer, byteOffset, byteLength);
}

/** The whole pixels of an image that a box touches. It is empty if there are none, or if an edge is NaN. */
export function pixelsTouched(image: Size, left: number, top: number, right: number, bottom: number): Rect {
  const [x, y] = [clamp(Math.floor(left), 0, image.width), clamp(Math.floor(top), 0, image.height)];
  const width = clamp(Math.ceil(right), 0, image.width) - x;
  const height = clamp(Math.ceil(bottom), 0, image.height) - y;
  // `| 0` keeps the loops over it on small integers, which V8 runs much faster.
  return width > 0 && height > 0 ? { x: x | 0, y: y | 0, width: width | 0, height: height | 0 } : NO_RECT;
}

/** What two boxes share. */
export function intersection(a: Rect, b: Rect): Rect {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : NO_RECT;
}

/** The box around the pixels that are not transparent. Its width is negative if there are none. */
export function visibleBox({ width, height, texels }: Texture): Rect {
  let [left, right, top, bottom] = [width, 0, height, 0];
  for (let y = 0, row = 0; y < height; y++, row += width) {
    let first = 0;
    while (first < width && texels[row + first] === 0) first++;
    if (first === width) continue;
    let end = width;
    while (end > right && texels[row + end - 1] === 0) end--;
    left = Math.min(left, first);
    right = end;
    top = Math.min(top, y);
    bottom = y + 1;
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** A copy of part of an image, by default in new memory. */
export function crop(
  { data, width }: Pick<Pixels | StraightImage, "data" | "width">,
  rect: Rect,
  part: Uint8Array = new Uint8Array(rect.width * rect.height * 4),
): Uint8Array {
  for (let row = 0; row < rect.height; row++) {
    const start = ((rect.y + row) * width + rect.x) * 4;
    part.set(data.subarray(start, start + rect.width * 4), row * rect.width * 4);
  }
  return part;
}

/** The opposite of `crop`: overwrites `rect` of the image with `part`. */
export function paste(image: Pick<Pixels, "data" | "width">, rect: Rect, part: Uint8Array | Uint8ClampedArray): void {
  const rowBytes = rect.width * 4;
  for (let row = 0; row < rect.height; row++) {
    image.data.set(part.subarray(row * rowBytes, (row + 1) * rowBytes), ((rect.y + row) * image.width + rect.x) * 4);
  }
}
