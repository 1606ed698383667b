// What the config's schema says of the games and their settings.

import { capital } from "./dom.js";
import { page, settings } from "./state.js";

export function gameSchema(game = settings().game) {
  return page.schema.allOf.find((part) => part.if.properties.game.const === game).then;
}

export const ruleSchemas = () => gameSchema().properties.rules.anyOf[0].properties;
export const playerSchemas = () => page.schema.$defs.Player.properties;
export const seriesSchemas = () => page.schema.properties.series.anyOf[0].properties;

/** Without the names of the games, with which a player's setting begins. */
export const helpFor = (setting) => capital((setting.description ?? "").replace(/^\w+(, \w+)*( and \w+)?: /, ""));
