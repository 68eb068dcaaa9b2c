import type { SceneRequest } from "../plan.js";
import type { SceneFile } from "../scene-file.js";
import type { PlayOptions } from "../scene-run.js";
import type { SceneSource } from "../types.js";

/** A piece of work on one scene. It is plain data, so it can go to another process. */
export interface SceneJob extends SceneRequest {
  readonly source: SceneSource;
}

/** Who hears of a task while it runs. */
export interface TaskListener extends Pick<PlayOptions, "print" | "report" | "progress"> {
  /** Gets a part of the result early. The task waits for it, so a slow reader holds the scene back. */
  emit?(data: unknown): void | Promise<void>;
}

/** What a task is given, in whichever process it runs. It can be passed on as the options of a run. */
export interface TaskContext extends Required<TaskListener>, Pick<PlayOptions, "signal" | "plugins"> {
  load(job: SceneJob): Promise<SceneFile>;
}

/** Work that the pool can run here or in a worker. To run in a worker, it has to be listed in src/worker.ts. */
export interface Task<Job extends SceneJob = SceneJob, Result = unknown> {
  readonly name: string;
  /** True if it plays no scene, and so takes less time than starting a worker would. */
  readonly onlyDescribes: boolean;
  run(job: Job, context: TaskContext): Promise<Result>;
}

export function defineTask<Job extends SceneJob, Result>(
  name: string,
  run: (job: Job, context: TaskContext) => Promise<Result>,
  { onlyDescribes = false } = {},
): Task<Job, Result> {
  return { name, onlyDescribes, run };
}
