import type { Color } from "../engine/core/values/color.js";
import { clamp, type Matrix, multiply, type Rect, type Size } from "../engine/core/values/geometry.js";
import type { DisplayList } from "../engine/display/display-list.js";
import { unionOf } from "../engine/display/pixels.js";
import { type Context, type ImageData, skia } from "./canvas.js";
import { CanvasPool, type SharedCanvas } from "./canvas-pool.js";
import type { LegacyDrawing } from "./legacy/index.js";
import { PixelMemory } from "./memory.js";
import { intersection, type StraightImage, type Texture, wordsOf } from "./raster.js";
import { TileSet } from "./tile-set.js";

/** Draws display items on a surface. Passed down, so that an item which holds others can draw them. */
export type DrawItems = (surface: Surface, items: DisplayList) => Promise<void>;

/** A promise, if other items had to be drawn. */
export type Drawn = void | Promise<void>;

/** What the rasteriser needs for one kind of item. */
export interface ItemPainter<Item> {
  draw(surface: Surface, item: Item, drawItems: DrawItems): Drawn;
  /** The pixels that it can touch. */
  bounds(surface: Surface, item: Item): Rect;
  /** Draws it as part of a stencil. Below a `threshold` of 1, a picture counts only where its alpha is greater. */
  mask(surface: Surface, item: Item, threshold: number, drawItems: DrawItems): Drawn;
}

/** What all the surfaces of one film share. */
interface Shared {
  readonly memory: PixelMemory;
  readonly canvases: CanvasPool;
  readonly caches: Map<object, unknown>;
  readonly legacy: LegacyDrawing | undefined;
}

/** A window, as pixels. */
interface Viewport extends Size {
  readonly toPixels: Matrix;
}

/** Premultiplied pixels in the kernels' memory: those of `rect`, row by row. `depth` counts the layers below. */
export interface Block {
  readonly address: number;
  readonly rect: Rect;
  readonly depth: number;
}

const MAX_WHOLE_READS = 2;

/**
 * Part of a window's pixels, to draw on. Coordinates are always the window's, from its top left corner.
 * The pixels are kept where the kernels can reach them, and are lent to a canvas for shapes and text.
 */
export class Surface {
  /** Of the whole window. */
  readonly width: number;
  readonly height: number;
  readonly whole: Rect;
  /** From the window's points, y up, to pixels, y down. */
  readonly toPixels: Matrix;
  readonly block: Block;
  /** The pixels that it stands for. They place its canvas, whose edges change antialiasing. */
  readonly box: Rect;
  /** The part of `box` that is wanted. No other pixel changes, and none inside depends on what it is. */
  readonly area: Rect;
  readonly #shared: Shared;
  #loan: { readonly canvas: SharedCanvas; readonly rect: Rect; readonly tiles: TileSet } | undefined;
  #isBlank = false;
  #wholeReads = 0;

  /** The surface of a film's frames. */
  static create(pixels: Size, window: Size, legacy?: LegacyDrawing): Surface {
    const memory = new PixelMemory();
    const shared = { memory, canvases: new CanvasPool(pixels), caches: new Map(), legacy };
    const rect = { x: 0, y: 0, ...pixels };
    const block = { address: memory.allocate(rect.width, rect.height), rect, depth: 0 };
    return new Surface(shared, viewportOf(pixels, window), block, rect, rect);
  }

  private constructor(shared: Shared, { width, height, toPixels }: Viewport, block: Block, box: Rect, area: Rect) {
    this.#shared = shared;
    this.width = width;
    this.height = height;
    this.whole = { x: 0, y: 0, width, height };
    this.toPixels = toPixels;
    this.block = block;
    this.box = box;
    this.area = area;
  }

  get memory(): PixelMemory {
    return this.#shared.memory;
  }

  get canvases(): CanvasPool {
    return this.#shared.canvases;
  }

  /** Set only while format-1 goldens are checked. */
  get legacy(): LegacyDrawing | undefined {
    return this.#shared.legacy;
  }

  /** The one instance of a cache that a film's surfaces share. */
  cache<T>(kind: new () => T): T {
    const { caches } = this.#shared;
    if (!caches.has(kind)) caches.set(kind, new kind());
    return caches.get(kind) as T;
  }

  /** Calls `use` with a part of this very surface, unless none of that is wanted. */
  async within(bounds: Rect, use: (part: Surface) => Drawn, wanted = this.area): Promise<void> {
    const area = intersection(bounds, wanted);
    if (area.width === 0) return;
    this.reclaim(area);
    const part = new Surface(this.#shared, this, this.block, intersection(bounds, this.box), area);
    await use(part);
    part.reclaim();
  }

  /** Calls `use`, which has to read it, with a transparent layer. By default, only what lies over `area` is wanted. */
  layer(box: Rect, use: (layer: Surface) => Drawn, wanted = this.area): Drawn {
    const area = intersection(box, wanted);
    return area.width > 0 ? this.#temporary(this, box, area, use) : undefined;
  }

  /** Calls `use` with the transparent surface of another window. */
  inner<T>(pixels: Size, window: Size, use: (inner: Surface) => T): T {
    const box = { x: 0, y: 0, ...pixels };
    return this.#temporary(viewportOf(pixels, window), box, box, use);
  }

  #temporary<T>(viewport: Viewport, box: Rect, area: Rect, use: (surface: Surface) => T): T {
    return this.memory.borrow(area.width, area.height, (address) => {
      const block = { address, rect: area, depth: this.block.depth + 1 };
      return use(new Surface(this.#shared, viewport, block, box, area).clear());
    });
  }

  clear(): this {
    this.reclaim();
    const { x, y, width, height } = this.area;
    this.memory.kernels.clear(4 * this.indexOf(x, y), 4 * this.block.rect.width, width, height);
    this.#isBlank = true;
    return this;
  }

  /** Where a pixel is in the memory's `words`. Call `reclaim` before using it. */
  indexOf(x: number, y: number): number {
    const { address, rect } = this.block;
    return address / 4 + (y - rect.y) * rect.width + x - rect.x;
  }

  /** Fills `area` with the same pixels of another surface. */
  copyFrom(source: Surface): void {
    const { x, y, width, height } = this.area;
    source.reclaim(this.area);
    this.reclaim();
    for (let row = y; row < y + height; row++)
      this.memory.words.copyWithin(this.indexOf(x, row), source.indexOf(x, row), source.indexOf(x + width, row));
  }

  /** A layer's own pixels, which are those of its `area`. They are valid until anything else is drawn. */
  get texture(): Texture {
    const { address, rect } = this.block;
    const { width, height } = rect;
    this.reclaim();
    return { width, height, texels: this.memory.words.subarray(address / 4, address / 4 + width * height) };
  }

  /** Shows `use` a part of `area` as straight RGBA. It must not draw meanwhile. */
  read(rect: Rect, use: (image: StraightImage) => void): void {
    this.reclaim(rect);
    this.#straight(rect, use, false);
  }

  /** The same, and keeps what `use` changes. */
  edit(rect: Rect, use: (image: StraightImage) => void): void {
    this.reclaim(rect);
    this.#straight(rect, use, true);
  }

  #straight({ x, y, width, height }: Rect, use: (image: StraightImage) => void, isKept: boolean): void {
    const { kernels } = this.memory;
    this.memory.borrow(width, height, (address) => {
      kernels.readStraight(address, 4 * this.indexOf(x, y), 4 * this.block.rect.width, width, height);
      use({ width, height, data: new Uint8ClampedArray(kernels.memory.buffer, address, 4 * width * height) });
      for (let row = 0; isKept && row < height; row++)
        kernels.premultiply(4 * this.indexOf(x, y + row), address + 4 * row * width, width);
    });
  }

  /** For measuring, and for drawing once `lend` has been called. */
  get context(): Context {
    return this.#openLoan().canvas.context;
  }

  /** Whether some pixels are on the canvas now. */
  get isLent(): boolean {
    return this.#loan?.tiles.isEmpty === false;
  }

  /** Puts the pixels of `bounds` on the canvas, where they stay until a kernel needs one. False if none is wanted. */
  lend(bounds: () => Rect): boolean {
    if (this.#loan?.tiles.isFull) return true;
    const wanted = intersection(bounds(), this.area);
    if (wanted.width === 0) return false;
    const { canvas, rect, tiles } = this.#openLoan();
    const { context } = canvas;
    if (tiles.isEmpty) {
      canvas.vacate?.();
      canvas.vacate = () => this.reclaim();
    }
    if (this.#isBlank) {
      context.reset();
      tiles.set(this.area, true);
      this.#isBlank = false;
    }
    for (const part of tiles.set(wanted, true))
      this.#straight(
        part,
        (image) => context.putImageData(imageDataOf(image), part.x - rect.x, part.y - rect.y),
        false,
      );
    return true;
  }

  /** Takes back from the canvas the pixels of `bounds`, at least. Call it before changing any. */
  reclaim(bounds = this.area): void {
    this.#isBlank = false;
    if (!this.#loan?.tiles.touches(bounds)) return;
    const { canvas, rect, tiles } = this.#loan;
    // Each read costs a copy of the canvas, so all is taken. But not again and again, as between long lines.
    const parts = tiles.set(this.#wholeReads < MAX_WHOLE_READS ? this.area : bounds, false);
    const around = parts.reduce(unionOf);
    // All of a canvas is quicker to read than a quarter of it, as a part comes as straight RGBA.
    const isWhole = 4 * around.width * around.height > rect.width * rect.height;
    if (isWhole) this.#wholeReads++;
    const read = isWhole ? rect : around;
    const { context } = canvas;
    const drawn = wordsOf(
      isWhole
        ? context.canvas.data()
        : context.getImageData(read.x - rect.x, read.y - rect.y, read.width, read.height).data,
    );
    this.canvases.unfreedPixels += drawn.length;
    const { words, kernels } = this.memory;
    for (const { x, y, width, height } of parts) {
      for (let row = y; row < y + height; row++) {
        const [from, to] = [(row - read.y) * read.width + x - read.x, this.indexOf(x, row)];
        words.set(drawn.subarray(from, from + width), to);
        if (!isWhole) kernels.premultiply(4 * to, 4 * to, width);
      }
    }
    if (tiles.isEmpty) canvas.vacate = undefined;
  }

  /** Makes the context draw in an item's own space. False if nothing of the item can show. */
  enter(matrix: Matrix): boolean {
    const [a, b, c, d, tx, ty] = multiply(this.toPixels, matrix);
    // Canvas ignores a transform that is not finite, and would draw with the previous one.
    if (!Number.isFinite(a + b + c + d + tx + ty) || a * d === b * c) return false;
    const { canvas, rect } = this.#openLoan();
    canvas.context.setTransform(a, b, c, d, tx - rect.x, ty - rect.y);
    return true;
  }

  #openLoan() {
    if (!this.#loan) {
      const { canvases, legacy } = this.#shared;
      const rect = legacy ? this.whole : { ...this.box, ...canvases.sizeFor(this.box) };
      this.#loan = { canvas: canvases.get(rect, this.block.depth), rect, tiles: new TileSet(this.area) };
    }
    return this.#loan;
  }
}

function viewportOf({ width, height }: Size, window: Size): Viewport {
  return { width, height, toPixels: [width / window.width, 0, 0, -height / window.height, 0, height] };
}

function imageDataOf({ data, width, height }: StraightImage): ImageData {
  return new (skia().ImageData)(data, width, height);
}

export function cssColor({ r, g, b, a }: Color): string {
  return `rgba(${r},${g},${b},${(clamp(a, 0, 255) / 255).toFixed(5)})`;
}
