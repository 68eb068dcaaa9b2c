import type { Color } from "../../engine/core/values/color.js";
import type { Point, Rect, Size } from "../../engine/core/values/geometry.js";
import { NO_RECT, type Pixels } from "../../engine/display/pixels.js";
import { createKernels, type Kernels } from "./kernels.js";

/** A frame, or a part of one that covers what has changed. */
export interface FramePart extends Pick<Pixels, "data" | "width" | "changed"> {
  /** Where its first pixel lies in the frame, if that is not the top left corner. */
  readonly origin?: Point;
}

/** Compares the latest frame with what the GIF shows so far. A dirty pixel is one that differs. */
export class FrameDiff {
  readonly kernels: Kernels;
  readonly whole: Rect;
  #lastDirtyCount: number | undefined;

  constructor({ width, height }: Size, matte: Color | undefined) {
    this.kernels = createKernels({ width, height }, matte);
    this.whole = { x: 0, y: 0, width, height };
  }

  get dirtyCount(): number {
    return this.kernels.run.dirtyCount.value;
  }

  /** Whether nearly every pixel is dirty. */
  get isAllNew(): boolean {
    return this.dirtyCount > 0.85 * this.whole.width * this.whole.height;
  }

  /** The next image's rectangle, which holds every dirty pixel. */
  get rect(): Rect {
    const { left, top, right, bottom } = this.kernels.run;
    return between(left.value, top.value, right.value, bottom.value);
  }

  set rect({ x, y, width, height }: Rect) {
    const { left, top, right, bottom } = this.kernels.run;
    [left.value, top.value, right.value, bottom.value] = [x, y, x + width, y + height];
  }

  /** A box around the pixels that have turned transparent. A GIF can only do that by erasing the previous image. */
  get cleared(): Rect {
    const { run } = this.kernels;
    return between(run.clearedLeft.value, run.clearedTop.value, run.clearedRight.value, run.clearedBottom.value);
  }

  get hasTransparency(): boolean {
    return this.kernels.wanted.includes(0);
  }

  /** Takes in the part of a frame that may have changed. */
  update({ data, width, origin = this.whole }: FramePart, { x, y, width: across, height: down }: Rect): void {
    const { input, run } = this.kernels;
    // Whole rows, since one long copy is quicker than many short ones.
    input.set(new Int32Array(data.buffer, data.byteOffset + 4 * (y - origin.y) * width, down * width));
    run.update(x, y, x + across, y + down, origin.x, width);
  }

  /** The player makes this rectangle transparent before it draws the next image. */
  erase({ x, y, width, height }: Rect): void {
    for (let row = y; row < y + height; row++) this.kernels.run.eraseRow(row, x, x + width);
  }

  /**
   * The backdrop is the remembered background, which a moving sprite has to leave as it found it. After each image,
   * this makes the picture the new backdrop if nearly all of it changed, or if a large change has just ended.
   */
  updateBackdrop(): boolean {
    const { wanted, shown, backdrop, backdropShown } = this.kernels;
    const [last, now] = [this.#lastDirtyCount, this.dirtyCount];
    const isNew = last === undefined || this.isAllNew || (last > 0.1 * wanted.length && now < last / 4);
    this.#lastDirtyCount = isNew ? 0 : now;
    if (!isNew) return false;
    backdrop.set(wanted);
    backdropShown.set(shown);
    return true;
  }
}

function between(left: number, top: number, right: number, bottom: number): Rect {
  return left < right ? { x: left, y: top, width: right - left, height: bottom - top } : NO_RECT;
}
