import { PLUGINS } from "./plugins.js";
import { listCases } from "./run/cases.js";
import { serve } from "./run/pool/serve.js";
import { dryRunTask, renderTask } from "./run/render.js";
import { traceTask } from "./run/trace.js";
import { exportTask } from "./tools/export/index.js";
import { drawTask } from "./tools/gallery/draw.js";
import { surveyTask } from "./tools/gallery/scenes.js";
import { goldenTask } from "./tools/golden/suite.js";
import { lintTask } from "./tools/lint/index.js";
import { previewTask, warmUpTask } from "./tools/preview/answer.js";

/** What a worker process runs. */
export function start(): void {
  void serve(
    [
      listCases,
      renderTask,
      dryRunTask,
      traceTask,
      lintTask,
      goldenTask,
      surveyTask,
      drawTask,
      exportTask,
      previewTask,
      warmUpTask,
    ],
    PLUGINS,
  );
}

/** For the build, which runs scenes in its own process so that the bytecode covers what a worker needs. */
export { render } from "./library.js";
