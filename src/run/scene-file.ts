import { SceneError } from "../engine/core/problem.js";
import { EntryFile, sceneName, shownSource } from "../files/entry-file.js";
import { displayPath, Files } from "../files/files.js";
import { isCreatorEntry } from "../frontends/creator/index.js";
import { placeInAssets } from "../frontends/creator/project/root.js";
import type { FrontEnd, LoadedScene } from "../frontends/front-end.js";
import { FRONT_ENDS } from "../frontends/index.js";
import { asForeignCode } from "../frontends/script/foreign-code.js";
import type { SceneJob } from "./pool/task.js";
import type { SceneSource } from "./types.js";

/** A scene that has been read, and has run no code yet. */
export interface SceneFile {
  /** As messages show it. */
  readonly file: string;
  /** The file's name without `.scene` and its extension. */
  readonly name: string;
  /** Where its paths start. For data, the current folder. */
  readonly folder: string;
  /** The files that reading it took. */
  readonly inputs: ReadonlySet<string>;
  readonly frontEnd: FrontEnd;
  readonly scene: LoadedScene;
}

/** `assets` are folders to look for its scripts in, after its own. */
export async function loadScene(
  source: SceneSource | EntryFile,
  assets: readonly string[] = [],
  command: object = {},
): Promise<SceneFile> {
  try {
    const entry = source instanceof EntryFile ? source : new EntryFile(source);
    const { path, file, folder } = entry;
    const files = new Files([folder, ...assets, "."]);
    if (!entry.isData) files.inputs.add(path);
    const frontEnd = frontEndOf(entry);
    return {
      file,
      name: sceneName(path),
      folder,
      inputs: files.inputs,
      frontEnd,
      scene: await frontEnd.load(entry, files, command),
    };
  } catch (error) {
    if (!(error instanceof SceneError)) throw error;
    error.place ??= { file: source instanceof EntryFile ? source.file : shownSource(source) };
    throw asForeignCode(error) ?? error;
  }
}

function frontEndOf(entry: EntryFile): FrontEnd {
  const frontEnd = FRONT_ENDS.findLast((each) => each.matches(entry));
  if (frontEnd) return frontEnd;
  // A file that cannot be read has a better error.
  void entry.text;
  throw new SceneError("bad-scene", "this is not a kind of scene that cocos-anim reads", {
    fix: "Give a .json, .ts or .js scene, a game's project.json or index.html, or a Creator .prefab, .scene or .anim.",
  });
}

/** The editor imports whatever appears among a Creator project's assets, so its scenes write nothing there. */
export function refuseOutputInAssets(output: string, sources: readonly SceneSource[]): void {
  if (!placeInAssets(output) || !sources.some((source) => isCreatorEntry(new EntryFile(source)))) return;
  throw new SceneError("bad-output", `${displayPath(output)} lies in the project's assets, where nothing is written`, {
    fix: "Run the command from the project's own folder, or name a place outside assets.",
  });
}

/** The scenes of one command, each of which is read once. */
export class SceneCache {
  readonly #entries = new Map<SceneSource, EntryFile>();
  readonly #loaded = new Map<SceneSource, Promise<SceneFile>>();

  load({ source, settings }: SceneJob): Promise<SceneFile> {
    const loaded = this.#loaded.get(source) ?? loadScene(this.#entries.get(source) ?? source, settings?.assets, this);
    this.#loaded.set(source, loaded);
    return loaded;
  }

  /** Whether a job can run a user's code. One whose scene cannot even be read does not get that far. */
  runsCode({ source, settings }: SceneJob, onlyDescribes: boolean): boolean {
    try {
      const entry = this.#entries.get(source) ?? new EntryFile(source);
      this.#entries.set(source, entry);
      const frontEnd = frontEndOf(entry);
      if (onlyDescribes && frontEnd.isDescribedAsData?.(entry)) return false;
      return settings?.eval !== undefined || frontEnd.isData?.(entry) !== true;
    } catch (error) {
      if (error instanceof SceneError) return false;
      throw error;
    }
  }
}
