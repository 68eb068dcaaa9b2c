import { API, bindFactory, isStagedClass } from "../../engine/api/bind.js";
import { servicesOf } from "../../engine/api/services.js";
import { bindEase } from "../../engine/core/action/bind-ease.js";
import { isActionFactory } from "../../engine/core/action/define.js";
import { defineCurve, isEaseFactory } from "../../engine/core/action/define-easing.js";
import { formatPlace } from "../../engine/core/problem.js";
import type { Stage } from "../../engine/core/stage.js";
import { Staged } from "../../engine/core/staged.js";
import { number } from "../../engine/core/values/params.js";
import { capitalised } from "../../engine/core/words.js";
import { formatValues } from "../script/console.js";
import type { Dialect } from "../script/dialect.js";
import type { Realm } from "../script/realm.js";
import { shownName } from "../script/stack-places.js";
import { adaptAction } from "./adapters/actions.js";
import { adaptDirector, adaptScheduler, DIRECTOR_CONSTANTS } from "./adapters/director.js";
import { nodeAdapter } from "./adapters/node.js";
import { adaptParticles } from "./adapters/particles.js";
import { pictureAdapter } from "./adapters/pictures.js";
import { adaptText, FontDefinition } from "./adapters/text.js";
import { adaptTextures } from "./adapters/textures.js";
import { classicClasses } from "./classes.js";
import { effectNames } from "./effects.js";
import { environmentOf, type GameContext, type ScriptEnvironment } from "./environment.js";
import { createGame, createLoaderScene } from "./game/boot.js";
import { installBrowser, pageNames } from "./game/browser.js";
import { eventNames } from "./game/events.js";
import { loaderNames } from "./game/loader.js";
import { createAudioEngine, createSys } from "./game/platform.js";
import { createPool } from "./game/pool.js";
import { viewNames } from "./game/view.js";
import { noteAdditions } from "./lint/additions.js";
import { defineLazy, type Loose, newable, newableCreators } from "./members.js";
import { isEngineName } from "./missing/engine-names.js";
import { isKnownMissing } from "./missing/known.js";
import { installRecovery } from "./missing/lenient.js";
import { MissingNames } from "./missing/missing-names.js";
import { watchOwnActions } from "./own-actions.js";
import { adaptShaders, shaderNames } from "./shaders.js";
import { rewriteScript } from "./source/rewrite.js";
import { adaptWidgets, CC_CLASSES, CCUI_CLASSES } from "./ui/index.js";
import { createAsync } from "./values/async.js";
import { colorNames } from "./values/colors.js";
import { CCUI_CONSTANTS, CONSTANTS, GL_CONSTANTS } from "./values/constants.js";
import { numberNames, POINT_NAMES, RECT_NAMES, TRANSFORM_NAMES } from "./values/geometry.js";
import { languageNames } from "./values/language.js";

/** `cc.ActionEase` and `cc.EaseRateAction` are only there to be extended, so their curve is the identity. */
const BASE_EASES = [
  defineCurve({ name: "actionEase", curve: (t) => t }),
  defineCurve({ name: "easeRateAction", params: [number("rate", "For a subclass to use.")], curve: (t) => t }),
];

/** Objects under `cc` whose missing members are reported by name too, as in `cc.view.setScissorInPoints`. */
const INNER_NAMESPACES = ["Director", "game", "view", "sys", "loader", "eventManager", "audioEngine", "path", "async"];

/** Gives a script's scope `cc`, `ccui` and the browser's globals, and makes its stage build classic classes. */
export function installClassic(realm: Realm, gameContext: GameContext): Dialect {
  const { global, stage, places } = realm;
  const environment = environmentOf(realm, gameContext);
  const missingNames = new MissingNames(realm, gameContext.elements !== undefined);
  /** The variable that each call of `extend` is assigned to, by the call's `file:line:column`. */
  const classNames = new Map<string, string>();
  // The first stack that is read takes V8 milliseconds, which our own calls of `extend` need not cost every script.
  const className = () =>
    (classNames.size > 0 && classNames.get(formatPlace(places.callSite()() ?? { file: "" }))) || "";
  const adapters = [
    adaptAction,
    nodeAdapter(global),
    pictureAdapter(environment),
    adaptText,
    adaptWidgets,
    adaptParticles,
    adaptScheduler,
    adaptShaders,
  ];
  stage.classes = classicClasses(stage, adapters, className);
  adaptDirector(stage, () => cc.view);
  const canvas = installBrowser(stage, environment, missingNames);

  const cc: Loose = missingNames.namespace("cc", {});
  const ccui = missingNames.namespace("ccui", {});
  exposeSceneApi(cc, stage);
  for (const [name, core] of Object.entries(CC_CLASSES)) defineLazy(cc, name, () => stage.classes.of(core));
  for (const [name, core] of Object.entries(CCUI_CLASSES)) defineLazy(ccui, name, () => stage.classes.of(core));
  for (const name of ["Class", "Node"]) defineLazy(ccui, name, () => cc[name]);
  for (const [name, value] of Object.entries(CCUI_CONSTANTS)) defineLazy(ccui, name, () => value);
  defineLazy(cc, "LoaderScene", () => createLoaderScene(stage, cc));
  const names: Record<string, Loose> = { ...helperNames(stage, environment), ...pageNames(canvas, global) };
  Object.assign(names.game, { canvas, container: names.container, frame: names.container });
  for (const name of INNER_NAMESPACES) missingNames.namespace(`cc.${name}`, names[name]);
  for (const [name, value] of Object.entries(names)) defineLazy(cc, name, () => newableCreators(newable(value)));

  Object.defineProperties(cc, {
    winSize: { get: () => ({ ...stage.size }), set() {}, enumerable: true, configurable: true },
    ENABLE_STACKABLE_ACTIONS: {
      get: () => Number(stage.stackable),
      set(value) {
        stage.stackable = Boolean(value);
      },
      enumerable: true,
    },
  });
  Object.assign(global, { cc, ccui, gl: missingNames.namespace("gl", { ...GL_CONSTANTS }) });
  defineLazy(cc, "_renderContext", () => global.gl);
  if (stage.watchers.some((watcher) => watcher.madeByScript)) watchOwnActions(cc, stage);

  const readForLint = noteAdditions(stage, { cc, ccui });
  const { isLenient } = stage.skips;
  if (isLenient) installRecovery(realm);
  const has = (path: string) => {
    const [first = "", name] = path.split(".");
    const space = first === "cc" ? cc : first === "ccui" ? ccui : {};
    return name === undefined ? first in global : Object.hasOwn(space, name);
  };
  const lacks = (path: string) => (isEngineName(path) || isKnownMissing(path)) && !has(path);

  return {
    rewrite({ path, code }) {
      readForLint({ path, code });
      const rewritten = rewriteScript(code, { isLenient, has, lacks });
      for (const [at, name] of rewritten.classNames) classNames.set(`${shownName(path)}:${at}`, name);
      for (const name of rewritten.members) missingNames.ownMembers.add(name);
      return rewritten;
    },
    exported(value) {
      if (isActionFactory(value) || isEaseFactory(value)) cc[value.definition.name] = value;
    },
    blame: (name, message, place) =>
      ["TypeError", "ReferenceError", "SceneError"].includes(name ?? "")
        ? missingNames.blame(message, place)
        : undefined,
  };
}

/** Every class, action, easing and constant of the scene API. */
function exposeSceneApi(cc: Loose, stage: Stage): void {
  const expose = (name: string, make: () => unknown) => defineLazy(cc, name, () => newable(make()));
  for (const [name, value] of Object.entries(API)) {
    if (isActionFactory(value)) {
      expose(name, () => bindFactory(stage, value));
      expose(value.Class.name, () => stage.classes.of(value.Class));
    } else if (isEaseFactory(value)) {
      expose(name, () => bindEase(stage, value, true));
      expose(capitalised(name), () => stage.classes.of(value.Wrapper));
    } else if (isStagedClass(value)) expose(name, () => stage.classes.of(value));
    else if (/^[A-Z]/.test(name)) expose(name, () => value);
  }
  for (const ease of BASE_EASES) {
    expose(capitalised(ease.definition.name), () => stage.classes.of(ease.Wrapper));
    expose(ease.definition.name, () => (stage.classes.of(ease.Wrapper) as Loose).create);
  }
  expose("Class", () => stage.classes.of(Staged));
  expose("action", () => cc.Action.create);
  expose("actionInterval", () => cc.ActionInterval.create);
}

/** The rest of `cc`: constants, helpers and services. Each scene gets its own, as scripts add to them. */
function helperNames(stage: Stage, environment: ScriptEnvironment): Record<string, Loose> {
  const print = (...values: unknown[]) => environment.print(formatValues(values));
  return {
    ...servicesOf(stage),
    ...CONSTANTS,
    ...POINT_NAMES,
    ...RECT_NAMES,
    ...TRANSFORM_NAMES,
    ...colorNames(),
    ...numberNames(stage),
    ...languageNames(),
    ...viewNames(stage, environment),
    ...eventNames(stage),
    Director: { ...DIRECTOR_CONSTANTS, sharedDirector: stage.director, firstUseDirector: false },
    FontDefinition: class extends FontDefinition {},
    Texture2D: adaptTextures(stage, environment),
    async: createAsync(),
    game: createGame(stage, environment),
    ...loaderNames(stage, environment),
    sys: createSys(stage, environment),
    audioEngine: createAudioEngine(),
    pool: createPool(),
    log: (...values: unknown[]) => void stage.log.push(formatValues(values)),
    warn: print,
    error: print,
    assert: environment.global.console.assert,
    ...shaderNames(stage),
    ...effectNames(stage),
  };
}
