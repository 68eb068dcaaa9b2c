import { createHash } from "node:crypto";
import { type Destination, fileOf, framesOnDisk } from "../../encoders/destination.js";
import { formatOf } from "../../encoders/formats.js";
import type { Format, Pace, SinkOptions } from "../../encoders/sink.js";
import { pixelSize } from "../../engine/display/display-list.js";
import type { Film, Snapshot } from "../scene-run.js";
import type { OutputResult } from "../types.js";
import { hasStamp, STAMP_PREFIX } from "./claims.js";
import { fingerprintOf, ListFingerprints, RENDERER_VERSION } from "./fingerprint.js";

/** One file, or one PNG sequence, and the fingerprint of what has gone into it. */
export class Output {
  readonly destination: Destination;
  readonly format: Format;
  readonly options: SinkOptions;
  readonly pace: Pace;
  frames = 0;
  lastFrame = -1;
  readonly #screen: unknown;
  readonly #isPartial: boolean;
  readonly #hash = createHash("sha256");

  constructor(destination: Destination, film: Film) {
    const { every, loop, hold, quality, matte, frames } = film.runs[0].settings;
    const { fps, background, size } = film;
    this.destination = destination;
    this.format = formatOf(destination);
    this.#isPartial = frames !== undefined;
    this.options = { ...pixelSize(film), fps, every, background, loop, hold, quality, matte };
    this.pace = this.format.pace(this.options);
    this.#screen = [RENDERER_VERSION, size, pixelSize(film), background, ...(film.view ? [film.view] : [])];
    this.#hash.update(fingerprintOf([this.#screen, this.format.name, loop, quality, matte]));
  }

  take({ snapshot, digest }: PacedFrame, seconds: number): void {
    this.frames++;
    this.lastFrame = snapshot.frame;
    this.#hash.update(`${digest()} ${seconds.toFixed(6)} `);
  }

  /** The text that marks a file of all the frames taken. */
  stamp(): string {
    return STAMP_PREFIX + this.#hash.copy().digest("hex").slice(0, 32);
  }

  /** The text that marks a file of one frame. */
  stampOf({ digest }: PacedFrame): string {
    return STAMP_PREFIX + fingerprintOf([this.#screen, digest()]);
  }

  result(bytes: number, status: OutputResult["status"]): OutputResult {
    const { width, height } = this.options;
    return { path: this.destination.path, frames: this.frames, width, height, bytes, status };
  }

  /** The files of an earlier, longer sequence. A run of chosen frames leaves the others alone. */
  leftovers(): string[] {
    const { destination } = this;
    const later = this.#isPartial ? [] : framesOnDisk(destination).filter((frame) => frame > this.lastFrame);
    // To fx%04d.png, the files of fx1%04d.png look like frames 10000 and on. So a number that is longer than its
    // padding counts only if it follows on from the one before.
    const stray = later.findIndex((frame, index) => {
      const gapBefore = (at: number) => (later[at] ?? frame) - (later[at - 1] ?? this.lastFrame);
      const usualGap = Math.max(this.options.every, gapBefore(index === 0 ? 1 : index - 1));
      return String(frame).length > (destination.sequence?.digits ?? 0) && gapBefore(index) > usualGap;
    });
    return later
      .slice(0, stray < 0 ? undefined : stray)
      .map((frame) => fileOf(destination, frame))
      .filter(hasStamp);
  }
}

/** A frame, and the outputs that keep it. */
export interface PacedFrame {
  readonly snapshot: Snapshot;
  readonly keptBy: readonly { output: Output; seconds: number }[];
  digest(): string;
}

/** A format may shorten frames near the end, so it sees this far ahead. Display lists are cheap to hold. */
const LOOKAHEAD_SECONDS = 0.1;

/** Offers each frame of a film to the outputs. */
export async function* pacedFrames(film: Film, outputs: readonly Output[]): AsyncGenerator<PacedFrame> {
  const waiting: Snapshot[] = [];
  const fingerprints = new ListFingerprints();
  const offer = (isComplete: boolean): PacedFrame => {
    const snapshot = waiting.shift() as Snapshot;
    const later = waiting.map(({ frame }) => frame);
    let known: string | undefined;
    const digest = () => {
      known ??= fingerprints.next(snapshot.items);
      return known;
    };
    const keptBy = outputs.flatMap((output) => {
      const seconds = output.pace(snapshot.frame, later, isComplete);
      return seconds === undefined ? [] : [{ output, seconds }];
    });
    const paced = { snapshot, keptBy, digest };
    for (const { output, seconds } of keptBy) output.take(paced, seconds);
    return paced;
  };
  for await (const snapshot of film.snapshots) {
    waiting.push(snapshot);
    if (waiting.length > Math.ceil(film.fps * LOOKAHEAD_SECONDS) + 2) yield offer(false);
  }
  while (waiting.length > 0) yield offer(true);
}
