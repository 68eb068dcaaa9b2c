import { setImmediate } from "node:timers/promises";
import type { Settings } from "../engine/api/settings.js";
import { NOTE_CODES } from "../engine/core/codes.js";
import { PLAY_EARLY, WAITING } from "../engine/core/director.js";
import type { Host } from "../engine/core/host.js";
import { REPORT_WORK } from "../engine/core/internal.js";
import { fullTraceOf, type TracedNode } from "../engine/core/node/trace.js";
import type { Problem } from "../engine/core/problem.js";
import type { Stage } from "../engine/core/stage.js";
import { PendingWork } from "../engine/core/time/pending-work.js";
import type { Watcher } from "../engine/core/watcher.js";
import { displayListOf } from "../engine/display/collect.js";
import type { DisplayList, Screen } from "../engine/display/display-list.js";
import { sharingItems } from "../engine/display/same.js";
import { Input } from "../engine/input/input.js";
import { AnimationCache } from "../engine/nodes/animation-cache.js";
import { SpriteFrameCache } from "../engine/nodes/sprite-frame-cache.js";
import { RunContext } from "./context.js";
import { type Diagnostic, Diagnostics } from "./diagnostics.js";
import { FrameSchedule } from "./frame-schedule.js";
import { readInput } from "./input.js";
import { atSetting, checkLimits, checkView, filesReadFor, type Plan } from "./plan.js";

/** Whoever starts a run. Without any of this the run is silent, as a second look at a scene should be. */
export interface PlayOptions {
  /** Gets what the scene's scripts print. */
  readonly print?: (text: string) => void;
  /** Gets each warning and note once. */
  readonly report?: (diagnostic: Diagnostic) => void;
  /** `total` may grow. It is no more than `frames` while the end is not in sight. */
  readonly progress?: (frames: number, total: number) => void;
  readonly signal?: AbortSignal;
  readonly plugins?: readonly Plugin[];
  /** Makes watchers, which are the only way to the live stage. */
  readonly watch?: (stage: Stage, run: SceneRun) => readonly Watcher[];
  /** What the snapshots hold, beside the log. */
  readonly capture?: { readonly items?: boolean; readonly nodes?: boolean };
}

/** A tool that takes part in other tools' runs. */
export interface Plugin {
  /** Watchers for every run whose warnings are reported. */
  watch?(stage: Stage, run: SceneRun): readonly Watcher[];
  /** Reworks a scene's pictures. `next` makes the film as it would be without this plug-in. */
  film?(plan: Plan, options: PlayOptions, next: (plan: Plan, options: PlayOptions) => Film): Film;
}

/** One kept frame. It is taken inside the tick and never changes, so the scene may well have moved on. */
export interface Snapshot {
  /** It shows the time `frame / fps`. */
  readonly frame: number;
  /** These two are empty unless they were asked for. */
  readonly items: DisplayList;
  readonly nodes: readonly (readonly [key: string, values: TracedNode])[];
  readonly log: readonly string[];
}

/** An animation that is ready to be drawn. Its snapshots come in rising order, and can be read once. */
export interface Film extends Screen {
  readonly fps: number;
  readonly snapshots: AsyncIterable<Snapshot>;
  /** The runs that it shows. A sweep has several. */
  readonly runs: readonly [SceneRun, ...SceneRun[]];
}

/** Starts a scene for its pictures, as the plug-ins rework them. The first plug-in is the outermost. */
export function filmOf(plan: Plan, options: PlayOptions = {}, plugins = options.plugins ?? []): Film {
  const [first, ...others] = plugins.filter((plugin) => plugin.film);
  if (first?.film) return first.film(plan, options, (inner, given) => filmOf(inner, given, others));
  const run = new SceneRun(plan, { ...options, capture: { ...options.capture, items: true } });
  return { ...run.screen, fps: run.settings.fps, snapshots: run.snapshots(), runs: [run] };
}

/** How long frames may be played without a turn of the event loop, which lets Ctrl-C through. */
const TURN_MS = 20;
/** Batches start with so many frames and grow, so that an encoder's thread soon has work, and keeps it. */
const FIRST_BATCH = 8;

/** One run of a scene, and the only way to play one. Making it builds the scene, ready for frame 0. */
export class SceneRun {
  readonly plan: Plan;
  /** The plan's, with the size and background that a game asked for while it started. */
  readonly settings: Settings;
  /** What its frames are drawn on. An automatic crop counts only once `withCrop` has measured it. */
  readonly screen: Screen;
  readonly #options: PlayOptions;
  readonly #context: RunContext;
  readonly #diagnostics: Diagnostics;
  #items: DisplayList = [];
  #isStopped = false;

  constructor(plan: Plan, options: PlayOptions = {}) {
    const { settings: overrides = {} } = plan.request;
    const context = new RunContext(plan.scene, plan.settings, overrides, options.print);
    const { stage } = context;
    for (const input of filesReadFor(plan.scene, plan.request)) context.host.files.inputs.add(input);
    this.plan = plan;
    this.#options = options;
    this.#context = context;
    this.#diagnostics = new Diagnostics(options.report);
    context.locate(() => {
      const plugins = options.report ? (options.plugins ?? []) : [];
      for (const each of [...plugins, options]) stage.watchers.push(...(each.watch?.(stage, this) ?? []));
      this.#build();
    });
    stage.size = overrides.size ?? stage.size;
    const background = overrides.background ?? stage.clearColor ?? plan.settings.background;
    this.settings = { ...plan.settings, size: stage.size, background };
    const { size, scale, crop } = this.settings;
    this.screen = { size, scale, background, view: crop === "auto" ? undefined : crop };
    context.locate(() => {
      checkLimits(plan, this.settings);
      atSetting(plan, "crop", () => checkView(this.screen));
    });
  }

  /** Its fonts and pictures. */
  get host(): Host {
    return this.#context.host;
  }

  /** The absolute paths of the files that it has read so far. */
  get inputs(): string[] {
    return [...this.#context.host.files.inputs];
  }

  /** Those, and the paths where it looked for a file in vain. */
  get sought(): string[] {
    return this.#context.sought;
  }

  /** Whether the scene has nothing left to do. */
  get isAtRest(): boolean {
    const pending = new PendingWork();
    this.#context.stage.director[REPORT_WORK](pending);
    return pending.periods.size === 0 && pending.finiteAge === undefined && pending.openEnded === undefined;
  }

  /** Plays the scene as its kept frames are read, and may be a few frames ahead. Call it once. */
  async *snapshots(): AsyncGenerator<Snapshot> {
    const context = this.#context;
    const { signal } = this.#options;
    const schedule = context.locate(() => new FrameSchedule(this.settings));
    const goesOn = () => !schedule.isOver && !this.#isStopped;
    // The first turn is at once: only a turn frees the images of earlier runs, and many runs are shorter than TURN_MS.
    for (let nextTurn = 0; goesOn(); ) {
      if (performance.now() > nextTurn) {
        await setImmediate();
        nextTurn = performance.now() + TURN_MS;
      }
      const ready: Snapshot[] = [];
      try {
        signal?.throwIfAborted();
        context.batch(() => {
          this.#playFrame(schedule, ready);
          return goesOn() && ready.length < Math.max(FIRST_BATCH, schedule.frame / 4);
        });
      } finally {
        // The frames before a failure still count.
        for (const snapshot of ready) {
          signal?.throwIfAborted();
          yield snapshot;
        }
      }
    }
    if (!this.#isStopped) this.#conclude(schedule);
  }

  /** Plays the scene to its end, for its watchers alone. */
  async finish(): Promise<void> {
    for await (const _snapshot of this.snapshots());
  }

  /** For a watcher that has seen enough: this frame is the last. */
  stop(): void {
    this.#isStopped = true;
  }

  #build(): void {
    const [{ scene, variant, request, settings }, context] = [this.plan, this.#context];
    const { director } = context.stage;
    const steps = scene.scene.start({ variant, props: request.props ?? {} }, context);
    const code = settings.eval;
    if (code !== undefined) context.realm().useDialect();
    director.getActionManager();
    this.#preload();
    context.stage.service(Input).play(readInput(this.plan, context.host.files));
    for (const step of steps) context.guard(step);
    if (code === undefined) return;
    context.guard(() => {
      // The scene that the code has asked for enters first, so that --eval finds it running.
      if (director[WAITING]) director[PLAY_EARLY]();
      context.realm().run({ path: "--eval", code });
    });
  }

  #preload(): void {
    const [{ plan }, { stage }] = [this, this.#context];
    const { fonts, atlases, animations } = plan.settings;
    for (const [name, path] of fonts) atSetting(plan, "fonts", () => stage.host.addFont(name, path));
    for (const path of atlases) atSetting(plan, "atlases", () => stage.service(SpriteFrameCache).addSpriteFrames(path));
    for (const path of animations)
      atSetting(plan, "animations", () => stage.service(AnimationCache).addAnimations(path));
  }

  /** Adds the frame to `ready` if it is kept. */
  #playFrame(schedule: FrameSchedule, ready: Snapshot[]): void {
    const { stage } = this.#context;
    const { defersPromises } = this.plan.scene.frontEnd;
    const capture = (isKept: boolean) => (isKept ? ready.push(this.#snapshot()) : stage.log.splice(0));
    stage.frame = schedule.frame;
    const isKept = this.#context.guard(() => {
      stage.tick();
      const isKept = schedule.advance(stage.director);
      for (const watcher of stage.watchers) watcher.frameEnded?.();
      if (defersPromises) capture(isKept);
      return isKept;
    });
    this.#options.progress?.(schedule.frame, schedule.total);
    this.#reportWarnings();
    if (!defersPromises) capture(isKept);
  }

  #snapshot(): Snapshot {
    const { stage } = this.#context;
    const { items, nodes } = this.#options.capture ?? {};
    const scene = stage.director.getRunningScene();
    for (const watcher of stage.watchers) watcher.frameKept?.();
    if (items) this.#items = sharingItems(this.#items, displayListOf(scene, this.settings.size));
    return {
      frame: stage.frame,
      items: this.#items,
      nodes: nodes ? Array.from(stage.keys.update(scene), ([key, node]) => [key, fullTraceOf(node)] as const) : [],
      log: stage.log.splice(0),
    };
  }

  #conclude(schedule: FrameSchedule): void {
    const context = this.#context;
    const guess = context.locate(() => schedule.conclude());
    context.guard(() => {
      for (const watcher of context.stage.watchers) watcher.sceneEnded?.(schedule.isSettled);
    });
    this.#reportWarnings();
    if (guess) this.warn({ code: "automatic-length", message: guess, fix: "Set the length with --duration." });
    const skipped = context.stage.skips.summary();
    if (skipped) this.warn(skipped);
  }

  /** Reports a warning or a note, as its code says, unless the scene has switched its code off. */
  warn({ place = { file: this.plan.scene.file }, ...warning }: Problem): void {
    if (this.plan.settings.ignore.some((code) => code.toLowerCase() === warning.code)) return;
    const severity = NOTE_CODES.some((code) => code === warning.code) ? "note" : "warning";
    this.#diagnostics.add({ severity, problem: { ...warning, place } });
  }

  #reportWarnings(): void {
    for (const warning of this.#context.stage.takeWarnings()) this.warn(warning);
  }
}
