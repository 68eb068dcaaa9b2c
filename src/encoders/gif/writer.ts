import type { Rect } from "../../engine/core/values/geometry.js";
import { unionOf } from "../../engine/display/pixels.js";
import type { SinkOptions } from "../sink.js";
import type { OfferBand } from "./compressor.js";
import { type ByteSink, GifContainer, type GifImage } from "./container.js";
import { FrameDiff, type FramePart } from "./frame-diff.js";
import { ImageEncoder } from "./image-encoder.js";

type GifOptions = Pick<SinkOptions, "width" | "height" | "loop" | "quality" | "matte">;

/** Writes an animated GIF as its frames come. Each image holds only the pixels that changed. */
export class GifWriter {
  readonly #container: GifContainer;
  readonly #diff: FrameDiff;
  readonly #encoder: ImageEncoder;
  #startsTransparent = false;
  /** Held back until the next different frame tells its delay, and whether it has to be erased. */
  #held: { image: GifImage; delay: number } | undefined;

  constructor(file: ByteSink, options: GifOptions, offer?: OfferBand) {
    this.#container = new GifContainer(file, options, options.loop);
    this.#diff = new FrameDiff(options, options.matte);
    this.#encoder = new ImageEncoder(this.#diff, options.quality, offer);
  }

  /** `seconds` is rounded to hundredths. */
  add(pixels: FramePart, seconds: number): void {
    const diff = this.#diff;
    const held = this.#held;
    const delay = Math.round(seconds * 100);
    diff.update(pixels, held ? pixels.changed : this.#diff.whole);
    if (!held) {
      diff.rect = this.#diff.whole;
      this.#startsTransparent = diff.hasTransparency;
    } else if (diff.cleared.width > 0) {
      const image = widened(held.image, diff.cleared);
      this.#container.add(image, held.delay, true);
      diff.erase(image.rect);
      // Even a frame with nothing left to draw needs an image, to carry its delay.
      if (diff.dirtyCount === 0) diff.rect = { ...diff.cleared, width: 1, height: 1 };
    } else if (diff.dirtyCount > 0) {
      this.#container.add(held.image, held.delay, false);
    } else {
      held.delay += delay;
      return;
    }
    this.#held = { image: this.#encoder.encode(), delay };
  }

  /** `comment` is ASCII. */
  finish(comment: string): void {
    const held = this.#held;
    // Not every player clears the picture before it starts again.
    const erase = this.#startsTransparent;
    if (held) this.#container.add(erase ? widened(held.image, this.#diff.whole) : held.image, held.delay, erase);
    this.#container.finish(comment);
  }
}

/** The same image, with transparent pixels around it so that it covers `area` too. */
function widened(image: GifImage, area: Rect): GifImage {
  const { rect: old, palette } = image;
  const rect = unionOf(old, area);
  if (rect.width === old.width && rect.height === old.height) return image;
  const indices = new Uint8Array(rect.width * rect.height).fill(palette.clearIndex);
  for (let y = 0; y < old.height; y++) {
    const row = image.indices.subarray(y * old.width, (y + 1) * old.width);
    indices.set(row, (old.y - rect.y + y) * rect.width + old.x - rect.x);
  }
  return { rect, palette, indices };
}
