import type { ChildProcess } from "node:child_process";
import { WorkerProcess } from "../run/pool/worker-process.js";

export function start(earlyWorker?: ChildProcess): Promise<unknown> {
  if (earlyWorker) WorkerProcess.adopt(earlyWorker);
  return import("./main.js");
}
