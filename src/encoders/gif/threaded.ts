import { on } from "node:events";
import { availableParallelism } from "node:os";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import { packageFile } from "../../files/package-files.js";
import type { StagedFile } from "../../files/staging.js";
import { crop } from "../../graphics/raster.js";
import type { Sink, SinkFrame, SinkOptions } from "../sink.js";
import { type Band, BandHelper } from "./compressor.js";
import type { FramePart } from "./frame-diff.js";
import { GifWriter } from "./writer.js";

/** Asks a thread to encode one GIF, whose frames come through `port`. */
export interface GifJob {
  readonly port: MessagePort;
  readonly options: SinkOptions;
}

/** A frame for the thread, or the stamp that ends the file. */
export type GifRequest = QueuedFrame | string;
/** The answer to each: the bytes that have become ready. */
export type GifReply = Uint8Array[] | Error;

/** It holds only the pixels that may have changed. */
interface QueuedFrame extends FramePart {
  readonly seconds: number;
}

/** Starting a thread takes about 40 ms, which a smaller or shorter animation does not win back. */
const MIN_PIXELS = 80_000;
const MIN_FRAMES = 4;
/** How far drawing may run ahead of encoding. */
const MAX_QUEUED_BYTES = 16 * 2 ** 20;

export function isWorthAThread({ width, height }: SinkOptions): boolean {
  return width * height >= MIN_PIXELS && availableParallelism() > 1;
}

/** Encodes a GIF on a second thread while the next frames are drawn. The bytes are the same as without it. */
export class ThreadedGif implements Sink {
  /** A thread that is running anyway and takes a `GifJob`. It serves one GIF at a time. */
  static spareThread: Worker | undefined;

  readonly #file: StagedFile;
  readonly #options: SinkOptions;
  /** Frames that have not been answered, oldest first. */
  readonly #queue: QueuedFrame[] = [];
  readonly #helper = new BandHelper();
  #slots: SharedArrayBuffer | undefined;
  #frames = 0;
  #thread: { port: MessagePort; replies: AsyncIterator<[GifReply | Band]>; release(): void } | undefined;

  constructor(file: StagedFile, options: SinkOptions) {
    this.#file = file;
    this.#options = options;
    if (ThreadedGif.spareThread) this.#start();
  }

  async write({ data, width, changed, seconds }: SinkFrame): Promise<void> {
    const slots = Math.ceil(MAX_QUEUED_BYTES / data.length);
    const isFull = this.#queue.length === slots;
    if (!this.#thread && (isFull || this.#queue.length === MIN_FRAMES - 1)) this.#start();
    if (isFull) await this.#receive();
    // In one piece, whose pages cost nothing until they are used.
    this.#slots ??= new SharedArrayBuffer(slots * data.length);
    const slot = new Uint8Array(this.#slots, (this.#frames++ % slots) * data.length, data.length);
    const frame = {
      data: crop({ data, width }, changed, slot),
      width: changed.width,
      origin: changed,
      changed,
      seconds,
    };
    this.#queue.push(frame);
    this.#thread?.port.postMessage(frame);
  }

  async finish(stamp: string): Promise<void> {
    if (!this.#thread) {
      const writer = new GifWriter(this.#file, this.#options);
      for (const frame of this.#queue) writer.add(frame, frame.seconds);
      writer.finish(stamp);
      return;
    }
    this.#thread.port.postMessage(stamp);
    // One answer more than there are frames.
    while (await this.#receive());
    await this.abort();
  }

  async abort(): Promise<void> {
    const thread = this.#thread;
    this.#thread = undefined;
    thread?.port.close();
    thread?.release();
  }

  #start(): void {
    const spare = ThreadedGif.spareThread;
    ThreadedGif.spareThread = undefined;
    const worker = spare ?? new Worker(packageFile("dist", "gif-thread.cjs"), { execArgv: [] });
    const { port1: port, port2 } = new MessageChannel();
    worker.postMessage({ port: port2, options: this.#options } satisfies GifJob, [port2]);
    // A thread that fails as a whole, as by running out of memory, sends no answer.
    if (!spare) worker.on("error", (error) => port.emit("message", error));
    const release = () => {
      if (spare) ThreadedGif.spareThread = spare;
      else void worker.terminate();
    };
    this.#thread = { port, replies: on(port, "message") as AsyncIterator<[GifReply | Band]>, release };
    for (const frame of this.#queue) port.postMessage(frame);
  }

  /** Writes the next answer to the file, and returns the frame that it was for. Until then, it helps to compress. */
  async #receive(): Promise<QueuedFrame | undefined> {
    for (;;) {
      const reply: GifReply | Band = (await this.#thread?.replies.next())?.value[0] ?? [];
      if (Array.isArray(reply)) {
        for (const bytes of reply) this.#file.write(bytes);
        return this.#queue.shift();
      }
      if (!("ticket" in reply)) throw reply;
      this.#helper.take(reply);
    }
  }
}
