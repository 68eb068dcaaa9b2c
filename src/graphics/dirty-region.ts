import { overlapOf, type Rect } from "../engine/core/values/geometry.js";
import type { DisplayList, DrawItem } from "../engine/display/display-list.js";
import { NO_RECT, unionOf } from "../engine/display/pixels.js";
import { isSame } from "../engine/display/same.js";
import { boundsOf } from "./item-painters.js";
import type { Surface } from "./surface.js";

/** An item, with its bounds once they have been needed. Text is slow to measure, so an unchanged item keeps them. */
interface Entry {
  readonly item: DrawItem;
  bounds: Rect | undefined;
}

/** Compares each display list with the one before, to find the area that has to be redrawn. */
export class DirtyRegion {
  readonly #surface: Surface;
  #entries: Entry[] | undefined;

  constructor(surface: Surface) {
    this.#surface = surface;
  }

  /** Takes the next frame's list, and returns a box around every pixel that may differ from the last frame. */
  advance(items: DisplayList): Rect {
    const before = this.#entries;
    const after = items.map((item): Entry => ({ item, bounds: undefined }));
    const { whole } = this.#surface;
    this.#entries = after;
    if (!before) return whole;

    // Adding or removing an item shifts all that follow it, so the equal items at the ends are skipped first.
    let [oldEnd, newEnd] = [before.length, after.length];
    while (reuseIfEqual(before[oldEnd - 1], after[newEnd - 1])) [oldEnd, newEnd] = [oldEnd - 1, newEnd - 1];

    let area = NO_RECT;
    for (let index = 0; index < Math.max(oldEnd, newEnd); index++) {
      const old = index < oldEnd ? before[index] : undefined;
      const next = index < newEnd ? after[index] : undefined;
      if (reuseIfEqual(old, next)) continue;
      area = unionOf(area, unionOf(this.#boundsOf(old), this.#boundsOf(next)));
      if (area.width === whole.width && area.height === whole.height) break;
    }
    return area;
  }

  /** The latest list's items that may touch an area. */
  itemsIn(area: Rect): DisplayList {
    return (this.#entries ?? []).filter((entry) => overlapOf(this.#boundsOf(entry), area) > 0).map(({ item }) => item);
  }

  #boundsOf(entry: Entry | undefined): Rect {
    if (!entry) return NO_RECT;
    entry.bounds ??= boundsOf(this.#surface, entry.item);
    return entry.bounds;
  }
}

/** Whether both exist and are equal. If so, `next` takes over the bounds of `old`. */
function reuseIfEqual(old: Entry | undefined, next: Entry | undefined): boolean {
  if (!old || !next || !isSame(old.item, next.item)) return false;
  next.bounds = old.bounds;
  return true;
}
