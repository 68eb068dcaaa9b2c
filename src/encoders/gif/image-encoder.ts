import type { SinkOptions } from "../sink.js";
import { MIN_COARSE_ERROR, PaletteChooser, type SizeTradeOff } from "./choose-palette.js";
import { Compressor, type OfferBand } from "./compressor.js";
import type { GifImage } from "./container.js";
import type { FrameDiff } from "./frame-diff.js";
import { MAX_COLORS, type Palette, paletteInUse, useColors } from "./palette.js";
import { PinnedColors } from "./pinned-colors.js";

interface QualityLevel extends SizeTradeOff {
  /** An image of up to so many colours is exact, even in an animation that has more than a palette holds. */
  readonly alwaysExact: number;
  /** What LZW may add to a pixel's squared error, given its palette's mean error. Coarser pictures hide more. */
  slack(error: number): number;
}

/** The slacks are fitted to the benchmark's scenes, so run it after changing one. */
const QUALITY_LEVELS: Record<SinkOptions["quality"], QualityLevel> = {
  best: {
    alwaysExact: MAX_COLORS,
    errorPerByte: 80,
    largeErrorPerByte: 0,
    slack: (error) => 29.5 + error * Math.min(2, error / 60),
  },
  small: { alwaysExact: 15, errorPerByte: 340, largeErrorPerByte: 200, slack: (error) => 121 + 3.24 * error },
};

/** Exact images of more pixels go through our LZW, which is ten times as fast as gif-encoder-2's on long runs. */
const MAX_LIBRARY_PIXELS = 96 * 96;
/** With more dirty pixels, it is quicker to map colours through a table of 4 x 4 x 4 cubes. */
const MAX_SINGLE_LOOKUPS = 16_384;

/** Turns the dirty pixels into images. */
export class ImageEncoder {
  readonly #diff: FrameDiff;
  readonly #level: QualityLevel;
  readonly #pins: PinnedColors;
  readonly #chooser: PaletteChooser;
  readonly #compressor: Compressor;
  /** Every colour so far, for as long as they would fit one palette. */
  #colors: Set<number> | undefined = new Set();
  #global: Palette | undefined;
  #mapped: Palette | undefined;

  constructor(diff: FrameDiff, quality: SinkOptions["quality"], offer?: OfferBand) {
    this.#diff = diff;
    this.#compressor = new Compressor(diff, offer);
    this.#level = QUALITY_LEVELS[quality];
    this.#pins = new PinnedColors(diff);
    this.#chooser = new PaletteChooser(diff, this.#level);
  }

  /** The image's indices and codes are valid until the next call. */
  encode(): GifImage {
    const diff = this.#diff;
    const { run } = diff.kernels;
    const image = run.tallyDirty(this.#colors ? MAX_COLORS : this.#level.alwaysExact)
      ? this.#exact()
      : this.#approximate();
    run.show();
    if (diff.updateBackdrop()) this.#pins.noteBackdrop();
    this.#global ??= image.palette;
    return image;
  }

  #exact(): GifImage {
    const { kernels, rect } = this.#diff;
    const colors = kernels.tallyColors.subarray(0, kernels.run.tallySize.value);
    if (this.#colors) for (const color of colors) this.#colors.add(color);
    if (this.#colors && this.#colors.size > MAX_COLORS) this.#colors = undefined;
    useColors(kernels, this.#global?.colors ?? colors);
    let palette = this.#global ?? paletteInUse(kernels);
    if (!kernels.run.renumber()) {
      useColors(kernels, colors);
      kernels.run.renumber();
      palette = paletteInUse(kernels);
    }
    return this.#imageOf(palette, rect.width * rect.height > MAX_LIBRARY_PIXELS ? 0 : undefined);
  }

  #approximate(): GifImage {
    const { kernels, dirtyCount } = this.#diff;
    this.#colors = undefined;
    const { palette, error } = this.#chooser.choose(this.#pins.find(), this.#global);
    useColors(kernels, palette.colors);
    if (palette !== this.#mapped) kernels.run.forgetMappings();
    this.#mapped = palette;
    kernels.run.mapDirty(dirtyCount <= MAX_SINGLE_LOOKUPS ? 2 : error < MIN_COARSE_ERROR ? 1 : 0);
    // Much of the first image may stay in view to the end, so it gets no slack.
    return this.#imageOf(palette, this.#global ? this.#level.slack(error) : 0);
  }

  /** `slack` is the squared error that lossy LZW may add. Without it, gif-encoder-2 does the compressing. */
  #imageOf(palette: Palette, slack: number | undefined): GifImage {
    const { kernels, rect } = this.#diff;
    const codes = slack === undefined ? undefined : this.#compressor.compress(palette, Math.round(slack));
    return { rect, palette, indices: kernels.indices.subarray(0, rect.width * rect.height), codes };
  }
}
