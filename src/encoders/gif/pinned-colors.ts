import { clamp, type Rect } from "../../engine/core/values/geometry.js";
import type { FrameDiff } from "./frame-diff.js";
import type { Kernels } from "./kernels.js";
import { useColors } from "./palette.js";

/** A flat colour is one that fills an area or a straight line. */
const MAX_FLATS = 64;
const MAX_PINS = 192;
/** With more colours to restore than this, the rest of the image would have too few. */
const MAX_RESTORED = 232;
/** With more dirty pixels than this, only a sample of the pixels is looked at. */
const MAX_SCANNED = 32_768;
/** Flat colours this close in each channel are taken for neighbouring bands of a gradient. */
const BAND_STEP = 2;
/** With fewer flat colours there is room for them all, bands or not. */
const MIN_BANDS = 24;
/** Why `tallyNeeds` lists a colour: it is flat, an erased pixel had it, or a smooth part of the backdrop showed it. */
const [FLAT, RESTORED, BEHIND] = [1, 2, 3];

/** Finds the colours that a palette has to hold exactly, or else a moving sprite would leave a trail or flicker. */
export class PinnedColors {
  readonly #diff: FrameDiff;
  /** A sprite may uncover these a sliver at a time, too thin to be seen as flat. */
  #backdropFlats: number[] | undefined;
  #backdropDirtyCount = 0;

  constructor(diff: FrameDiff) {
    this.#diff = diff;
  }

  noteBackdrop(): void {
    this.#backdropFlats = undefined;
    this.#backdropDirtyCount = this.#diff.dirtyCount;
  }

  /** Flat colours, those that have to be restored, and those that an uncovered gradient showed before. */
  find(): number[] {
    const { kernels, rect, dirtyCount, cleared } = this.#diff;
    const isSampled = dirtyCount > MAX_SCANNED && cleared.width === 0;
    const flats = [...this.#flatsAround(kernels.wanted, rect, isSampled ? 19 : 9, dirtyCount), ...this.#flatsBehind()];
    useColors(kernels, flats);
    kernels.run.tallyNeeds(isSampled ? 23 : 1);
    const needs = heaviest(kernels, 1);
    const neededAs = (reason: number, least = 1) =>
      needs
        .filter(({ color, weight }) => color >>> 24 === reason && weight >= least)
        .map(({ color }) => color | (255 << 24));

    // A sample may miss a sliver, so then every flat colour stays.
    const pins = new Set(
      isSampled ? flats : [...neededAs(FLAT), ...neededAs(BEHIND).filter((color) => flats.includes(color))],
    );
    const restored = neededAs(RESTORED);
    const most =
      restored.length > MAX_RESTORED ? MAX_PINS : clamp(restored.length + pins.size, MAX_PINS, MAX_RESTORED + 8);
    for (const color of [...restored, ...neededAs(BEHIND, isSampled ? 8 : 1)]) if (pins.size < most) pins.add(color);
    return [...pins];
  }

  /** A picture that is all new uncovers nothing. */
  #flatsBehind(): number[] {
    const { kernels, whole, isAllNew } = this.#diff;
    if (isAllNew) return [];
    this.#backdropFlats ??= this.#flatsAround(kernels.backdrop, whole, 9, this.#backdropDirtyCount);
    return this.#backdropFlats;
  }

  /** Commonest first. One pixel in `step` is probed. */
  #flatsAround(colors: Int32Array, { x, y, width, height }: Rect, step: number, dirtyCount: number): number[] {
    const { kernels } = this.#diff;
    kernels.run.tallyFlats(colors.byteOffset, x, y, x + width, y + height, step);
    const found = heaviest(kernels, 2).slice(0, 8 * MAX_FLATS);
    const isBand = ({ color, weight }: WeightedColor) =>
      found.length >= MIN_BANDS &&
      found.some((other) => other.color !== color && 4 * other.weight >= weight && areClose(color, other.color));
    const flats = found.filter((each) => each.weight * step >= dirtyCount / 2000 && !isBand(each));
    return flats.slice(0, MAX_FLATS).map(({ color }) => color);
  }
}

interface WeightedColor {
  readonly color: number;
  readonly weight: number;
}

/** The tally's colours of at least this weight, heaviest first. */
function heaviest({ run, tallyColors, tallyWeights }: Kernels, least: number): WeightedColor[] {
  const found: WeightedColor[] = [];
  for (let position = run.tallySize.value - 1; position >= 0; position--) {
    const weight = tallyWeights[position] as number;
    if (weight >= least) found.push({ color: tallyColors[position] as number, weight });
  }
  return found.sort((a, b) => b.weight - a.weight);
}

function areClose(a: number, b: number): boolean {
  for (let shift = 0; shift < 24; shift += 8)
    if (Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)) > BAND_STEP) return false;
  return true;
}
