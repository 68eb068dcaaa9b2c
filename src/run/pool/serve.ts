import { setFlagsFromString } from "node:v8";
import { plainProblem, SceneError } from "../../engine/core/problem.js";
import { Staging } from "../../files/staging.js";
import { SceneCache } from "../scene-file.js";
import type { Plugin } from "../scene-run.js";
import { bytesFromParent, type JobMessage, readMessages, type WorkerMessage, writeMessage } from "./channel.js";
import type { Task, TaskContext } from "./task.js";
import { awaitEnd, isOrphaned, startWatchdog } from "./watchdog.js";

const PROGRESS_EVERY_MS = 50;
const MANY_JOBS = 10;

/** Makes this process a worker: the other end of a `WorkerProcess`. */
export async function serve(tasks: readonly Task<never>[], plugins: readonly Plugin[]): Promise<void> {
  const tellWatchdog = startWatchdog(Number(process.argv[2]));
  const known = new Set<string>();
  Staging.onUse = (folder) => {
    if (folder.firstMade || !known.has(folder.path)) {
      known.add(folder.path);
      tellWatchdog(folder);
      send({ staging: folder });
    }
    if (isOrphaned()) awaitEnd();
  };

  const scenes = new SceneCache();
  let nextProgress = 0;
  const context: TaskContext = {
    plugins,
    load: (job) => scenes.load(job),
    print: (text) => send({ print: text }),
    report: (diagnostic) => send({ report: diagnostic }),
    emit: (data) => send({ emit: data }),
    progress(...progress) {
      if (nextProgress === 0) tuneV8();
      if (performance.now() < nextProgress) return;
      nextProgress = performance.now() + PROGRESS_EVERY_MS;
      send({ progress });
    },
  };

  let jobs = 0;
  for await (const { task: name, job } of readMessages<JobMessage>(bytesFromParent())) {
    // Short-lived frames count against a small heap's limit, which would bring on two full collections a scene.
    if (++jobs === MANY_JOBS) setFlagsFromString("--heap-growing-percent=500");
    try {
      send({ result: await tasks.find((task) => task.name === name)?.run(job as never, context) });
    } catch (error) {
      const { name, stack = String(error) } = Object(error);
      send(
        error instanceof SceneError ? { problem: plainProblem(error), sought: error.sought } : { bug: { name, stack } },
      );
    }
  }
}

/**
 * Later versions of Node lack the flags. They are set only once frames are playing, as Node's own modules load more
 * slowly after any flag has changed. Of the garbage collector's, only thresholds are safe here: switching a part of it
 * off while it is at work crashes V8.
 */
function tuneV8(): void {
  if (!process.version.startsWith("v20.")) return;
  // A short scene is over before optimised code pays for its compiling.
  setFlagsFromString("--sparkplug --interrupt-budget=1000000 --max-inlined-bytecode-size-cumulative=200");
  // V8 would otherwise start a full collection during the first frames, while there is little to collect.
  setFlagsFromString("--incremental-marking-hard-trigger=1000");
}

function send(message: WorkerMessage): void {
  try {
    writeMessage(message);
  } catch (error) {
    // Only a parent that has gone closes the channel.
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    awaitEnd();
  }
}
