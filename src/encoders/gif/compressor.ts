// LZW is most of the work on a large, detailed image. So such an image is compressed as two bands, and the lower one is
// offered to a thread that has nothing else to do. The bytes are the same whether or not that takes it.

import type { Rect, Size } from "../../engine/core/values/geometry.js";
import { FrameDiff } from "./frame-diff.js";
import { type Palette, useColors } from "./palette.js";

/** The rows of an image from `fromRow` down. */
export interface Band {
  readonly screen: Size;
  readonly rect: Rect;
  readonly fromRow: number;
  readonly palette: Pick<Palette, "colors" | "bits">;
  readonly slack: number;
  /** Numbers the offers, so that a helper that comes late cannot take a newer one for this. */
  readonly ticket: number;
  /** The ticket, TAKEN or WITHDRAWN. When the helper has finished, the length of its codes in bits, negated. */
  readonly state: Int32Array;
  /** The band's inputs, and then its results. */
  readonly shared: Uint8Array;
}

export type OfferBand = (band: Band) => void;

const [WITHDRAWN, TAKEN] = [0, -1];
/** An image of so many bytes fills the dictionary about ten times, so emptying it once more costs next to nothing. */
const MIN_SPLIT_BYTES = 50_000;
/** The lower band's share of the rows. It is under half, since the helper has to wake up and copy them first. */
const LOWER_SHARE = 0.44;
/** For the tables in `inputsOf`: two of colours, and three of bytes. */
const SHARED_BYTES_PER_PIXEL = 11;

/** Compresses the image that the kernels have mapped. */
export class Compressor {
  readonly #diff: FrameDiff;
  readonly #offer: OfferBand | undefined;
  /** Of the last image, as a forecast for the next. */
  #bytesPerPixel = 0;
  #last: Band | undefined;

  constructor(diff: FrameDiff, offer: OfferBand | undefined) {
    this.#diff = diff;
    this.#offer = offer;
  }

  /** The codes are valid until the next call. */
  compress(palette: Palette, slack: number): Uint8Array {
    const { kernels, rect, dirtyCount } = this.#diff;
    const { run } = kernels;
    const bottom = rect.y + rect.height;
    const isSplit = slack > 0 && this.#bytesPerPixel * dirtyCount >= MIN_SPLIT_BYTES;
    const fromRow = isSplit ? bottom - Math.floor(LOWER_SHARE * rect.height) : bottom;
    const band = fromRow < bottom ? this.#share(fromRow, palette, slack) : undefined;
    run.startCodes();
    let bits = run.compress(palette.bits, slack, rect.y, fromRow);
    if (fromRow < bottom) bits = (band && this.#collect(band)) ?? run.compress(palette.bits, slack, fromRow, bottom);
    const codes = bytesOf(kernels.codes, Math.ceil(bits / 8));
    this.#bytesPerPixel = codes.length / Math.max(1, dirtyCount);
    return codes;
  }

  #share(fromRow: number, { colors, bits }: Palette, slack: number): Band | undefined {
    if (!this.#offer) return undefined;
    const { whole: screen, rect } = this.#diff;
    const {
      ticket = 0,
      state = new Int32Array(new SharedArrayBuffer(4)),
      shared = new Uint8Array(new SharedArrayBuffer(SHARED_BYTES_PER_PIXEL * screen.width * screen.height)),
    } = this.#last ?? {};
    const band = { screen, rect, fromRow, palette: { colors, bits }, slack, ticket: ticket + 1, state, shared };
    this.#last = band;
    pack(inputsOf(this.#diff, band), shared);
    Atomics.store(state, 0, band.ticket);
    this.#offer(band);
    return band;
  }

  /** The length of all the codes in bits, unless the band is still to be compressed. */
  #collect(band: Band): number | undefined {
    const { kernels } = this.#diff;
    Atomics.compareExchange(band.state, 0, band.ticket, WITHDRAWN);
    Atomics.wait(band.state, 0, TAKEN);
    const bits = -Atomics.load(band.state, 0);
    if (bits <= 0) return undefined;
    unpack(resultsOf(this.#diff, band, kernels.input, bits), band.shared);
    return kernels.run.appendCodes(bits);
  }
}

/** The other thread's side. It has kernels of its own. */
export class BandHelper {
  #diff: FrameDiff | undefined;

  /** It does nothing if the offer has been withdrawn. */
  take(band: Band): void {
    const { rect, palette, state } = band;
    if (Atomics.compareExchange(state, 0, band.ticket, TAKEN) !== band.ticket) return;
    let outcome = WITHDRAWN;
    try {
      this.#diff ??= new FrameDiff(band.screen, undefined);
      const { kernels } = this.#diff;
      this.#diff.rect = rect;
      useColors(kernels, palette.colors);
      unpack(inputsOf(this.#diff, band), band.shared);
      kernels.run.startCodes();
      const bits = kernels.run.compress(palette.bits, band.slack, band.fromRow, rect.y + rect.height);
      pack(resultsOf(this.#diff, band, kernels.codes, bits), band.shared);
      outcome = -bits;
    } finally {
      Atomics.store(state, 0, outcome);
      Atomics.notify(state, 0);
    }
  }
}

function inputsOf({ kernels }: FrameDiff, band: Band): Uint8Array[] {
  const { screen, rect, fromRow } = band;
  const rows = [fromRow * screen.width, (rect.y + rect.height) * screen.width];
  const onScreen = [kernels.wanted, kernels.shown, kernels.states].map((table) => bytesOf(table.subarray(...rows)));
  return [...onScreen, partOf(kernels.indices, band), partOf(kernels.loose, band)];
}

/** The codes come in whole words, which `appendCodes` reads. */
function resultsOf({ kernels }: FrameDiff, band: Band, codes: Int32Array, bits: number): Uint8Array[] {
  return [bytesOf(codes, 4 * Math.ceil(bits / 32)), partOf(kernels.indices, band)];
}

/** The band's part of a table that holds only the image's rectangle. */
function partOf(table: Uint8Array, { rect, fromRow }: Band): Uint8Array {
  return table.subarray((fromRow - rect.y) * rect.width, rect.height * rect.width);
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView, length = byteLength): Uint8Array {
  return new Uint8Array(buffer, byteOffset, length);
}

function pack(parts: readonly Uint8Array[], into: Uint8Array): void {
  let at = 0;
  for (const part of parts) {
    into.set(part, at);
    at += part.length;
  }
}

function unpack(parts: readonly Uint8Array[], from: Uint8Array): void {
  let at = 0;
  for (const part of parts) {
    part.set(from.subarray(at, at + part.length));
    at += part.length;
  }
}
