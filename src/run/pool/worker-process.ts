import type { ChildProcess } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { SceneError } from "../../engine/core/problem.js";
import { packageFile, requireLazily } from "../../files/package-files.js";
import { removeTemporaryFiles, type StagingFolder } from "../../files/temporary-files.js";
import { DESCRIPTORS, encodeMessage, readMessages, type WorkerMessage } from "./channel.js";
import type { SceneJob, Task, TaskListener } from "./task.js";

/** Windows has no process groups. It ends a child along with its parent instead. */
const HAS_GROUPS = process.platform !== "win32";

/** A process that runs one task after another. */
export class WorkerProcess {
  isAlive = true;
  readonly #child: ChildProcess;
  readonly #jobs: Writable;
  readonly #messages: AsyncGenerator<WorkerMessage, undefined>;
  /** Settles with its signal or its status. */
  readonly #exit: Promise<unknown>;
  readonly #stagingFolders: StagingFolder[] = [];
  #signal: AbortSignal | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  static #early: WorkerProcess | undefined;

  /** Takes a process that was started ahead of time, for `start` to give next. */
  static adopt(child: ChildProcess): void {
    const worker = new WorkerProcess(child);
    WorkerProcess.#early = worker;
    process.once("exit", () => worker.#end());
  }

  /** `signal` ends it at once. */
  static start(signal?: AbortSignal): WorkerProcess {
    const worker =
      WorkerProcess.#early ?? new WorkerProcess(requireLazily(packageFile("bin", "fork-worker.js")).forkWorker());
    WorkerProcess.#early = undefined;
    worker.#signal = signal;
    return worker;
  }

  private constructor(child: ChildProcess) {
    this.#child = child;
    this.#messages = readMessages(this.#child.stdio[DESCRIPTORS.answers] as Readable);
    // If it has died, its exit tells more than a failed write would.
    this.#jobs = (this.#child.stdio[DESCRIPTORS.jobs] as Writable).on("error", () => {});
    this.#exit = new Promise((resolve) =>
      this.#child.on("error", resolve).on("exit", (status, name) => resolve(name ?? status)),
    );
    void this.#exit.then(() => this.#end());
  }

  /** Tasks take turns. One that is `abandoned` before its turn is not run. */
  run<Job extends SceneJob, Result>(
    task: Task<Job, Result>,
    job: Job,
    listener: TaskListener,
    abandoned?: AbortSignal,
  ): Promise<Result> {
    const result = this.#queue.then(async () => {
      abandoned?.throwIfAborted();
      const end = () => this.#end();
      this.#signal?.addEventListener("abort", end);
      try {
        this.#signal?.throwIfAborted();
        this.#jobs.write(encodeMessage({ task: task.name, job }));
        return (await this.#answer(listener)) as Result;
      } finally {
        this.#signal?.removeEventListener("abort", end);
      }
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Ends it and all that it started, and waits until its temporary files are gone. */
  async kill(): Promise<void> {
    this.#end();
    await this.#queue;
  }

  #end(): void {
    const { pid } = this.#child;
    if (!this.isAlive || pid === undefined) return;
    this.isAlive = false;
    try {
      process.kill(HAS_GROUPS ? -pid : pid, "SIGKILL");
    } catch {
      // It has ended by itself.
    }
  }

  async #answer(listener: TaskListener): Promise<unknown> {
    let failure: unknown;
    for (let next = await this.#messages.next(); !next.done; next = await this.#messages.next()) {
      const message = next.value;
      if ("staging" in message) this.#stagingFolders.push(message.staging);
      // What a worker said before it was ended is read only for those folders.
      else if (this.#signal?.aborted || failure) continue;
      else if ("result" in message) return message.result;
      else if ("bug" in message) throw Object.assign(new Error(), message.bug);
      else if ("print" in message) listener.print?.(message.print);
      else if ("report" in message) listener.report?.(message.report);
      else if ("progress" in message) listener.progress?.(...message.progress);
      else if ("emit" in message) await listener.emit?.(message.emit);
      else {
        const { problem, sought } = message;
        failure = Object.assign(new SceneError(problem.code, problem.message, problem), { sought });
        if (problem.code !== "timeout") throw failure;
        // The scene may still be blocked in a native call.
        this.#end();
      }
    }
    this.#end();
    const cause = await this.#exit;
    removeTemporaryFiles(this.#child.pid ?? 0, this.#stagingFolders);
    throw (
      failure ??
      new SceneError("crashed", `the scene's process ended (${cause})`, {
        fix: "Look for code that exits or uses up memory.",
      })
    );
  }
}
