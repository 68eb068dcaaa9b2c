import { shownSource } from "../../files/entry-file.js";
import { located } from "../context.js";
import { SceneCache } from "../scene-file.js";
import type { PlayOptions } from "../scene-run.js";
import type { SceneJob, Task, TaskContext, TaskListener } from "./task.js";
import { WorkerProcess } from "./worker-process.js";

export interface PoolOptions extends Pick<TaskListener, "print" | "report">, Pick<PlayOptions, "signal" | "plugins"> {
  /** How many jobs may run at once. */
  readonly jobs: number;
  /** False for the library, whose callers get their scenes run in their own process. */
  readonly isolatesCode: boolean;
}

export interface JobListener<Result> extends TaskListener {
  /** Jobs end in any order. If this throws, no further job starts. */
  settled?(outcome: PromiseSettledResult<Result>): void;
}

/**
 * Runs the jobs of one command. Whatever can run a user's code goes to a worker process, where a hang, a crash or a call
 * of `exit` fails that job alone. Scenes that are only data stay in this process, unless several can run at once.
 */
export class Pool {
  readonly #options: PoolOptions;
  readonly #scenes = new SceneCache();
  readonly #workers: WorkerProcess[] = [];

  constructor(options: PoolOptions) {
    this.#options = options;
  }

  /** Runs a task on every job. One that fails does not stop the others, but the signal stops them all. */
  async map<Job extends SceneJob, Result>(
    task: Task<NoInfer<Job>, Result>,
    jobs: readonly Job[],
    listen: (job: Job, index: number) => JobListener<Result> = () => ({}),
  ): Promise<PromiseSettledResult<Result>[]> {
    const { signal, print, report, isolatesCode } = this.#options;
    const outcomes: PromiseSettledResult<Result>[] = [];
    const queue = jobs.entries();
    const laneCount = Math.min(this.#options.jobs, jobs.length);
    const runLane = async (_each: unknown, lane: number) => {
      for (const [index, job] of queue) {
        signal?.throwIfAborted();
        const { settled, ...own } = listen(job, index);
        const listener = { print, report, ...own };
        const isRemote =
          (laneCount > 1 && !task.onlyDescribes) || (isolatesCode && this.#scenes.runsCode(job, task.onlyDescribes));
        const [outcome] = await Promise.allSettled([
          isRemote ? this.#worker(lane).run(task, job, listener) : task.run(job, this.#localContext(listener)),
        ]);
        signal?.throwIfAborted();
        if (outcome.status === "rejected")
          outcome.reason = located(outcome.reason, { file: shownSource(job.source) }, []);
        outcomes[index] = outcome;
        settled?.(outcome);
      }
    };
    // Every lane has to end first, so that each has tidied up after itself.
    for (const lane of await Promise.allSettled(Array.from({ length: laneCount }, runLane))) unwrap(lane);
    return outcomes;
  }

  /** The workers are idle by now, but a scene may have left a real timer or the like that would keep one alive. */
  async close(): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.kill()));
  }

  #worker(lane: number): WorkerProcess {
    if (!this.#workers[lane]?.isAlive) this.#workers[lane] = WorkerProcess.start(this.#options.signal);
    return this.#workers[lane];
  }

  #localContext({ print, report, progress, emit }: TaskListener): TaskContext {
    const { signal, plugins } = this.#options;
    const ignore = () => {};
    const listener = {
      print: print ?? ignore,
      report: report ?? ignore,
      progress: progress ?? ignore,
      emit: emit ?? ignore,
    };
    return { ...listener, signal, plugins, load: (job) => this.#scenes.load(job) };
  }
}

/** The result of a job. Its failure is thrown. */
export function unwrap<Result>(outcome: PromiseSettledResult<Result>): Result {
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}
