import type { GifJob, GifReply, GifRequest } from "./threaded.js";
import { GifWriter } from "./writer.js";

/** The other end of a `ThreadedGif`. It lasts until that closes the port. */
export function serveGif({ port, options }: GifJob): void {
  const ready: Uint8Array[] = [];
  const writer = new GifWriter({ write: (bytes) => ready.push(bytes.slice()) }, options, (band) =>
    port.postMessage(band),
  );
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
