import type { SinkOptions } from "../sink.js";
import type { GifJob, GifReply, GifRequest } from "./threaded.js";
import { GifWriter } from "./writer.js";

let isWarm = false;

/** The other end of a `ThreadedGif`. It lasts until that closes the port. */
export function serveGif({ port, options }: GifJob): void {
  const ready: Uint8Array[] = [];
  const writer = new GifWriter({ write: (bytes) => ready.push(bytes.slice()) }, options, (band) =>
    port.postMessage(band),
  );
  if (!isWarm) warmUp(options);
  const answer = (request: GifRequest): GifReply => {
    try {
      if (typeof request === "string") writer.finish(request);
      else writer.add(request, request.seconds);
      return ready.splice(0);
    } catch (error) {
      return error as Error;
    }
  };
  port.on("message", (request: GifRequest) => {
    const reply = answer(request);
    port.postMessage(reply, Array.isArray(reply) ? reply.map(({ buffer }) => buffer as ArrayBuffer) : []);
  });
}

/** Encodes a scrap of noise while the first frame is being drawn, so that V8 has compiled the encoder by then. */
function warmUp(options: SinkOptions): void {
  isWarm = true;
  const scrap = { x: 0, y: 0, width: 24, height: 24 };
  const writer = new GifWriter({ write() {} }, { ...options, ...scrap });
  for (const seed of [0x3779b1, 0x5bd1e9]) {
    const { buffer } = Int32Array.from({ length: scrap.width * scrap.height }, (_, at) => (at * seed) | (255 << 24));
    writer.add({ data: new Uint8Array(buffer), width: scrap.width, changed: scrap }, 1);
  }
}
