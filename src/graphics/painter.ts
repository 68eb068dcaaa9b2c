import { IDENTITY, type Rect } from "../engine/core/values/geometry.js";
import {
  type DisplayList,
  pixelSize,
  type RectItem,
  type Screen,
  viewInPixels,
} from "../engine/display/display-list.js";
import type { Pixels } from "../engine/display/pixels.js";
import { DirtyRegion } from "./dirty-region.js";
import { drawItems } from "./item-painters.js";
import { LEGACY_DRAWING } from "./legacy/index.js";
import { paste, pixelsTouched } from "./raster.js";
import { StepBudget } from "./shader/budget.js";
import { Surface } from "./surface.js";

export interface PainterOptions {
  /** Draws as format-1 goldens were drawn. */
  readonly isLegacy?: boolean;
}

/** Turns one animation's display lists into pixels. It redraws only where a list differs from the one before. */
export class Painter {
  readonly #surface: Surface;
  readonly #background: RectItem;
  readonly #changes: DirtyRegion;
  readonly #view: Rect;
  readonly #data: Uint8Array;

  constructor(screen: Screen, { isLegacy }: PainterOptions = {}) {
    const { size, scale, background } = screen;
    this.#surface = Surface.create(pixelSize({ size, scale }), size, isLegacy ? LEGACY_DRAWING : undefined);
    this.#view = viewInPixels(screen);
    this.#changes = new DirtyRegion(this.#surface);
    this.#background = { kind: "rect", matrix: IDENTITY, ...size, color: background };
    this.#data = new Uint8Array(4 * this.#view.width * this.#view.height);
  }

  /** The next frame is built on these pixels, so they must not be written to. */
  async paint(items: DisplayList): Promise<Pixels> {
    const { x, y, width, height } = this.#view;
    const dirty = this.#changes.advance(items);
    const [left, top] = [dirty.x - x, dirty.y - y];
    const changed = pixelsTouched(this.#view, left, top, left + dirty.width, top + dirty.height);
    if (changed.width > 0) await this.#redraw(items, changed);
    if (this.#surface.canvases.unfreedPixels > 0) await this.#surface.canvases.free();
    return { width, height, data: this.#data, changed };
  }

  #redraw(items: DisplayList, changed: Rect): Promise<void> {
    const view = this.#view;
    const { whole } = this.#surface;
    const area = { ...changed, x: view.x + changed.x, y: view.y + changed.y };
    const isWhole = area.width === whole.width && area.height === whole.height;
    const draw = async (surface: Surface) => {
      surface.cache(StepBudget).beginFrame();
      await drawItems(surface.clear(), [this.#background]);
      await drawItems(surface, isWhole ? items : this.#changes.itemsIn(area));
      surface.read(area, ({ data }) => paste({ data: this.#data, width: view.width }, changed, data));
    };
    return this.#surface.within(whole, draw, area);
  }
}
