// Nothing on a thread can stop a native call on it, or notice that the parent has gone while a scene loops. So each
// worker has a second thread that does: ./watchdog-thread.ts. The two share these cells.

import { Worker } from "node:worker_threads";
import { ThreadedGif } from "../../encoders/gif/threaded.js";
import { packageFile } from "../../files/package-files.js";
import type { StagingFolder } from "../../files/temporary-files.js";

/** When the time limit runs out, as `now` counts; that limit, in seconds; and 1 once the parent has gone. */
export const CELLS = { deadline: 0, seconds: 1, isOrphaned: 2 } as const;

/** Gives the timeout inside the realm, which says more, the first chance. */
const GRACE_SECONDS = 1;

let cells: Float64Array | undefined;

/** Starts this worker's watchdog, and returns the function that tells it of a folder with temporary files. */
export function startWatchdog(parent: number): (folder: StagingFolder) => void {
  cells = new Float64Array(new SharedArrayBuffer(8 * Object.keys(CELLS).length));
  cells[CELLS.deadline] = Number.POSITIVE_INFINITY;
  // It prints nothing, so its output is not piped to ours, which would take time to open.
  const options = { workerData: { cells, parent }, stdout: true, stderr: true };
  const thread = new Worker(packageFile("dist", "watchdog-thread.cjs"), options);
  // It is idle nearly all the time, and a thread takes as long to start as a short GIF takes to encode.
  ThreadedGif.spareThread = thread;
  return (folder) => thread.postMessage(folder);
}

/** Runs `work`. In a worker, the whole process is ended from outside if that takes more than `seconds`. */
export function underWatchdog<T>(seconds: number, work: () => T): T {
  if (!cells) return work();
  const outer = cells[CELLS.deadline] as number;
  cells[CELLS.seconds] = seconds;
  cells[CELLS.deadline] = now() + (seconds + GRACE_SECONDS) * 1000;
  try {
    return work();
  } finally {
    cells[CELLS.deadline] = outer;
  }
}

/** In milliseconds, on a clock that all threads share and that nobody sets. */
export function now(): number {
  return process.uptime() * 1000;
}

export function isOrphaned(): boolean {
  return cells?.[CELLS.isOrphaned] === 1;
}

/** Does nothing more, until the watchdog has tidied up and ended the process. */
export function awaitEnd(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}
