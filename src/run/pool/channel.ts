// How a worker and its parent talk. Node's own channel queues a message until the event loop turns, which it never does
// in a scene that hangs. A worker's writes here are synchronous, so nothing that came before a hang or a crash is lost.

import { read, writeSync } from "node:fs";
import { promisify } from "node:util";
import { deserialize, serialize } from "node:v8";
import type { Problem } from "../../engine/core/problem.js";
import type { StagingFolder } from "../../files/temporary-files.js";
import type { Diagnostic } from "../diagnostics.js";

export type WorkerMessage =
  | { readonly print: string }
  | { readonly report: Diagnostic }
  | { readonly progress: readonly [frames: number, total: number] }
  | { readonly emit: unknown }
  | { readonly staging: StagingFolder }
  | { readonly result: unknown }
  | { readonly problem: Problem; readonly sought: readonly string[] }
  | { readonly bug: { readonly name: string; readonly stack: string } };

export interface JobMessage {
  readonly task: string;
  readonly job: unknown;
}

/** The worker's ends of the two pipes, which come after the standard three. */
export const DESCRIPTORS = { jobs: 3, answers: 4 } as const;

/** Each message starts with its length. */
const HEAD_BYTES = 4;

export function encodeMessage(message: WorkerMessage | JobMessage): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(HEAD_BYTES), serialize(message)]);
  bytes.writeUInt32LE(bytes.length);
  return bytes;
}

export function writeMessage(message: WorkerMessage): void {
  const bytes = encodeMessage(message);
  for (let done = 0; done < bytes.length; ) done += writeSync(DESCRIPTORS.answers, bytes, done);
}

export async function* readMessages<Message>(stream: AsyncIterable<Buffer>): AsyncGenerator<Message, undefined> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of stream) {
    rest = Buffer.concat([rest, chunk]);
    while (rest.length >= HEAD_BYTES && rest.length >= rest.readUInt32LE()) {
      const end = rest.readUInt32LE();
      yield deserialize(rest.subarray(HEAD_BYTES, end));
      rest = rest.subarray(end);
    }
  }
}

/** What the parent sends, until it has gone. A stream would take longer to open than these reads do. */
export async function* bytesFromParent(): AsyncGenerator<Buffer> {
  for (;;) {
    const { buffer, bytesRead } = await promisify(read)(DESCRIPTORS.jobs, { buffer: Buffer.alloc(1 << 16) });
    if (bytesRead === 0) return;
    yield buffer.subarray(0, bytesRead);
  }
}
