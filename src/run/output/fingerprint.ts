import { createHash } from "node:crypto";
import type { DisplayList } from "../../engine/display/display-list.js";

/** Raise it whenever the same display lists would be drawn or encoded differently. */
export const RENDERER_VERSION = 8;

/** Numbers count to this many parts of one at most, so that rounding errors around 0 do not count. */
const RESOLUTION = 2 ** 30;

/** Plain data, taken apart for hashing. */
interface Parts {
  readonly data: unknown;
  words: string;
  readonly numbers: number[];
  readonly blocks: Uint8Array[];
}

/**
 * A hash of plain data, such as display lists. A picture or typeface counts by its content, never by its path.
 * A number counts to seven digits, as it does for Skia: a small scale may be applied to a large shape.
 */
export function fingerprintOf(data: unknown): string {
  return hashOf([partsOf(data)]);
}

/** The same for one list after another. An item that stays in its place is taken apart only once. */
export class ListFingerprints {
  #last: Parts[] = [];

  next(items: DisplayList): string {
    const last = this.#last;
    this.#last = items.map((item, index) => (last[index]?.data === item ? last[index] : partsOf(item)));
    return hashOf(this.#last);
  }
}

function partsOf(data: unknown): Parts {
  const parts = { data, words: "", numbers: [], blocks: [] };
  add(parts, data);
  return parts;
}

function add(parts: Parts, value: unknown): void {
  if (typeof value === "number") parts.numbers.push(Math.round(value * RESOLUTION) + 0);
  else if (typeof value !== "object" || value === null) parts.words += `${JSON.stringify(value)},`;
  else if (Array.isArray(value)) {
    parts.numbers.push(value.length);
    for (let index = 0; index < value.length; index++) add(parts, value[index]);
  } else if (ArrayBuffer.isView(value)) {
    // Thousands of particles are too many to round one by one.
    parts.numbers.push(value.byteLength);
    parts.blocks.push(value as Uint8Array);
  } else if ("digest" in value && "path" in value) add(parts, value.digest);
  else {
    parts.words += "{";
    for (const key in value) add(parts, value[key as keyof object]);
    parts.words += "}";
  }
}

function hashOf(all: readonly Parts[]): string {
  const hash = createHash("sha256");
  const numbers = new Float32Array(all.reduce((sum, parts) => sum + parts.numbers.length, 0));
  let [words, at] = ["", 0];
  for (const parts of all) {
    words += parts.words;
    numbers.set(parts.numbers, at);
    at += parts.numbers.length;
    for (const block of parts.blocks) hash.update(block);
  }
  return hash.update(words).update(numbers).digest("hex").slice(0, 32);
}
