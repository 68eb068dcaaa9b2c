import { resolve, sep } from "node:path";
import { describeVariants, type SceneRequest } from "./plan.js";
import type { Pool } from "./pool/pool.js";
import { defineTask, type SceneJob } from "./pool/task.js";
import type { SceneSource } from "./types.js";

/** One scene under one of its variants. */
export interface SceneCase extends SceneJob {
  /** As messages show it. */
  readonly file: string;
  readonly folder: string;
  /** With the variant's after a dot, and without it. */
  readonly name: string;
  readonly sceneName: string;
  readonly variant: string | undefined;
  /** The patterns of its outputs, if it or the flags give any. */
  readonly output: readonly string[] | undefined;
}

/** Lists a scene's variants. That runs a module's top level, so it is a task like any other. */
export const listCases = defineTask(
  "cases",
  async (job: SceneJob, context): Promise<SceneCase[]> =>
    describeVariants(await context.load(job), job, context.print).map(({ scene, name, variant, settings }) => {
      const { file, folder } = scene;
      return { ...job, file, folder, name, sceneName: scene.name, variant, output: settings.output };
    }),
  { onlyDescribes: true },
);

/** The cases of some scenes, in order. `failed` hears of each scene that cannot be read. */
export async function casesOf(
  pool: Pool,
  sources: readonly SceneSource[],
  request: SceneRequest,
  failed: (error: unknown, source: SceneSource) => void,
): Promise<SceneCase[]> {
  const outcomes = await pool.map(
    listCases,
    sources.map((source) => ({ ...request, source })),
  );
  const cases = outcomes.flatMap((outcome, index) => {
    if (outcome.status === "fulfilled") return outcome.value;
    failed(outcome.reason, sources[index] as SceneSource);
    return [];
  });
  return request.settings?.clips ? cases.map((each) => namedApart(each, cases)) : cases;
}

/** A project may have an Item.prefab in several folders. Each then goes by its path from where theirs part: "shop-Item". */
function namedApart(own: SceneCase, cases: readonly SceneCase[]): SceneCase {
  const paths = cases
    .filter(({ name }) => name.toLowerCase() === own.name.toLowerCase())
    .map(({ file }) => resolve(file).split(sep));
  const path = resolve(own.file).split(sep);
  const fork = path.findIndex((step, depth) => paths.some((other) => other[depth] !== step));
  if (fork < 0) return own;
  const isBesideTwin = paths.filter((other) => String(other.slice(0, -1)) === String(path.slice(0, -1))).length > 1;
  const sceneName = [...path.slice(fork, -1), isBesideTwin ? path.at(-1) : own.sceneName].join("-");
  return { ...own, sceneName, name: sceneName + own.name.slice(own.sceneName.length) };
}

export function titleOf({ file, variant }: Pick<SceneCase, "file" | "variant">): string {
  return variant === undefined ? file : `${file} (${variant})`;
}
