import type { Path2D } from "@napi-rs/canvas";
import { skia } from "../canvas.js";
import { type CharacterMap, findTable } from "./character-map.js";
import { glyphOutline } from "./glyph-outline.js";

/** Combining marks, joiners and right-to-left letters need a real shaper. */
const NEEDS_SHAPING =
  /[^\x20-\xac\xae-\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff\u2010-\u2027\u2030-\u205e\u2070-\u20bf\u2100-\u27bf]/;
/** Skia's own slant, for a font that has no italic. */
const SLANT = 0.25;
/** How far bold moves an outline outwards, as a share of the size. More would close up dense ideographs. */
const SPREAD = 0.014;
const MAX_LINES_KEPT = 4096;

/** Lays out plain text in one of the bundled TrueType fonts, one kerned glyph after another. */
export class OutlineFont {
  readonly #bytes: Buffer;
  readonly #glyphOf: CharacterMap;
  readonly #tables: Record<"head" | "hhea" | "hmtx" | "loca" | "glyf" | "kern", number>;
  readonly #glyphPaths = new Map<string, Path2D>();
  readonly #linePaths = new Map<string, Path2D>();

  constructor(bytes: Buffer, glyphOf: CharacterMap) {
    const at = (tag: string) => findTable(bytes, tag) ?? 0;
    this.#bytes = bytes;
    this.#glyphOf = glyphOf;
    this.#tables = {
      head: at("head"),
      hhea: at("hhea"),
      hmtx: at("hmtx"),
      loca: at("loca"),
      glyf: at("glyf"),
      kern: at("kern"),
    };
  }

  static canSet(text: string): boolean {
    return !NEEDS_SHAPING.test(text);
  }

  advance(text: string, size: number): number {
    return this.#layOut(text).pen * this.#scale(size);
  }

  /** From the origin along the baseline, with y down. */
  path(text: string, size: number, isSlanted: boolean, isBold: boolean): Path2D {
    const key = `${size} ${isSlanted} ${isBold} ${text}`;
    const known = this.#linePaths.get(key);
    if (known) return known;
    const scale = this.#scale(size);
    const slant = isSlanted ? SLANT * scale : 0;
    const line = new (skia().Path2D)();
    for (const { glyph, x } of this.#layOut(text).glyphs) {
      line.addPath(this.#glyphPath(glyph, isBold), { a: scale, b: 0, c: slant, d: -scale, e: x * scale, f: 0 });
    }
    if (this.#linePaths.size >= MAX_LINES_KEPT) this.#linePaths.clear();
    this.#linePaths.set(key, line);
    return line;
  }

  #scale(size: number): number {
    return size / this.#bytes.readUInt16BE(this.#tables.head + 18);
  }

  /** Places the glyphs. `pen` is where the next would go. Both are in font units. */
  #layOut(text: string): { glyphs: { glyph: number; x: number }[]; pen: number } {
    const { hhea, hmtx } = this.#tables;
    // Glyphs past the last that has an advance share it.
    const lastMeasured = this.#bytes.readUInt16BE(hhea + 34) - 1;
    let pen = 0;
    let previous = 0;
    const glyphs = Array.from(text, (character) => {
      const glyph = this.#glyphOf(character.codePointAt(0) as number);
      // Canvas sets each word on its own, so a space is never kerned.
      const kerned = character === " " ? 0 : glyph;
      const x = pen + this.#kerning(previous * 0x10000 + kerned);
      pen = x + this.#bytes.readUInt16BE(hmtx + 4 * Math.min(glyph, lastMeasured));
      previous = kerned;
      return { glyph, x };
    });
    return { glyphs, pen };
  }

  /** The table is sorted by its pairs of glyphs. */
  #kerning(pair: number): number {
    const { kern } = this.#tables;
    for (let low = 0, high = kern && this.#bytes.readUInt16BE(kern + 10); low < high; ) {
      const middle = (low + high) >> 1;
      const found = this.#bytes.readUInt32BE(kern + 18 + 6 * middle);
      if (found === pair) return this.#bytes.readInt16BE(kern + 22 + 6 * middle);
      if (found < pair) low = middle + 1;
      else high = middle;
    }
    return 0;
  }

  #glyphPath(glyph: number, isBold: boolean): Path2D {
    const { loca, glyf } = this.#tables;
    const startOf = (each: number) => glyf + this.#bytes.readUInt32BE(loca + 4 * each);
    const dataOf = (each: number) => this.#bytes.subarray(startOf(each), startOf(each + 1));
    const key = `${glyph} ${isBold}`;
    const path =
      this.#glyphPaths.get(key) ??
      new (skia().Path2D)(glyphOutline(dataOf, glyph, isBold ? SPREAD / this.#scale(1) : 0));
    this.#glyphPaths.set(key, path);
    return path;
  }
}
