// What the config's schema says of the games and their settings.

import { page, settings } from "./state.js";

export function gameSchema(game = settings().game) {
  return page.schema.allOf.find((part) => part.if.properties.game.const === game).then;
}

export const ruleSchemas = () => gameSchema().properties.rules.anyOf[0].properties;
export const playerSchemas = () => page.schema.$defs.Player.properties;
export const seriesSchemas = () => page.schema.properties.series.anyOf[0].properties;

/** The description of a player's setting may begin with the names of its games. Its help does not. */
export const helpFor = (setting) => setting["x-help"] ?? setting.description ?? "";
