import type { GivenSettings, Settings } from "../engine/api/settings.js";
import type { Printer } from "../engine/catalog/printer.js";
import type { Origin } from "../engine/core/problem.js";
import type { Stage } from "../engine/core/stage.js";
import type { LintRule } from "../engine/core/watcher.js";
import type { EntryFile } from "../files/entry-file.js";
import type { Files } from "../files/files.js";
import type { InstallDialect } from "./script/dialect.js";
import type { Realm } from "./script/realm.js";

/** One way to write a scene. To add one, export it from a folder of its own, and list it in ./index.ts. */
export interface FrontEnd {
  matches(entry: EntryFile): boolean;
  /** True for a scene that runs none of its author's code, and so needs no process of its own. */
  isData?(entry: EntryFile): boolean;
  /** True if it is quick to load, and `describe` runs none of its code, so that only playing it needs a process. */
  isDescribedAsData?(entry: EntryFile): boolean;
  /**
   * Reads the scene, and runs none of its code. `files` finds the files that it names. The scenes of one command get
   * the same `command`, which can key what they share.
   */
  load(entry: EntryFile, files: Files, command: object): LoadedScene | Promise<LoadedScene>;
  /** Sets a realm up for plain scripts, which `--eval` is too. */
  readonly dialect?: InstallDialect;
  /** The pitfalls that only its scenes can have. */
  readonly lintRules?: readonly LintRule[];
  /** Writes actions in its language. */
  readonly printer?: Printer;
  /** True if the settings `clip` and `call` apply to its scenes. */
  readonly hasComponents?: boolean;
  /** True if what promises and loads go on to do after a tick shows only in the next frame. */
  readonly defersPromises?: boolean;
}

/** A scene that has been read, and can be run any number of times. */
export interface LoadedScene {
  /** `overrides` are the settings that flags gave. */
  describe(choice: VariantChoice, probe: Probe, overrides?: GivenSettings): Description;
  /**
   * Returns the steps that fill the running scene. They run in turn once the preloaded files are there, each under the
   * time limit, and the promises of one go as far as they can before the next.
   */
  start(choice: VariantChoice, context: SceneContext): readonly (() => void)[];
}

/** For a scene that only its code can describe: runs `task` on a stage that is then thrown away. */
export type Probe = <T>(task: (context: SceneContext) => T, settings?: GivenSettings) => T;

export type Props = Readonly<Record<string, unknown>>;

/** The variant to run, and the props that override its own. */
export interface VariantChoice {
  readonly variant: string | undefined;
  readonly props: Props;
}

/** What a scene says about itself. */
export interface Description {
  readonly settings: GivenSettings;
  readonly variants: readonly string[];
  /** What a flag has chosen of the scene, such as a clip. It follows the variant in the names of files. */
  readonly part?: string;
  /** Every prop, with its value under this choice. */
  readonly props: Props;
  /** Where the scene wrote a setting, or one item of a setting that is a list. */
  originOf?(setting: string, item?: number): Origin | undefined;
}

/** What one run of a scene is built with. */
export interface SceneContext {
  readonly stage: Stage;
  readonly settings: Settings;
  /** Finds the run's files, and remembers them. */
  readonly files: Files;
  /** True if a flag gave the size, which a game may then not change. */
  readonly isSizeFixed: boolean;
  /** The scope that scripts run in. It is made on first use, and from then on every call is timed. */
  realm(): Realm;
}
