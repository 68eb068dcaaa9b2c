import type { FrontEnd } from "../front-end.js";
import { isModule } from "../script/script-file.js";
import { installClassic } from "./cc.js";
import { Boot } from "./game/boot.js";
import { CLASSIC_RULES } from "./lint/index.js";
import { runScript } from "./missing/lenient.js";
import { CLASSIC_PRINTER } from "./printer.js";
import { isPage, readGame } from "./project/load-game.js";
import { isProject } from "./project/project.js";

/** Cocos2d-JS as it is: a lone script, or a game by its project.json or its page. */
export const classic: FrontEnd = {
  matches: (entry) =>
    isPage(entry) || isProject(entry) || (/\.c?js$/i.test(entry.path) && !isModule(entry.path, entry.text)),
  isDescribedAsData: (entry) => !isPage(entry) && !entry.isJson,
  dialect: (realm) => installClassic(realm, {}),
  lintRules: CLASSIC_RULES,
  printer: CLASSIC_PRINTER,

  async load(entry, files) {
    const game = await readGame(entry, files);
    return {
      // Classic code declares no props, so it gets whichever are given, as `cc.props`.
      describe: ({ props }) => ({ settings: game.settings, variants: [], props }),
      start({ props }, context) {
        const { stage, isSizeFixed } = context;
        const { isWhole = false } = game.gameContext;
        const realm = context.realm();
        realm.useDialect(() => installClassic(realm, { ...game.gameContext, isSizeFixed }));
        Object.assign(realm.global.cc as object, { props });
        const runScripts = () => {
          for (const { place, ...warning } of game.skipped) stage.warn(() => place, warning);
          for (const error of game.absent ?? []) stage.skips.skip(error);
          for (const script of game.scripts) {
            if (isWhole) runScript(realm, script, script.path === game.page?.path ? game.page.text : undefined);
            else realm.run(script);
          }
        };
        return [runScripts, () => stage.service(Boot).finish(isWhole)];
      },
    };
  },
};
