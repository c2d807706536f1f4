import type { Shape } from "../../protocol";
import type { Model } from "../model";
import * as crawlers from "./crawlers";
import * as dogs from "./dogs";
import * as hoofed from "./hoofed";
import * as plants from "./plants";
import * as prowlers from "./prowlers";
import * as small from "./small";
import * as swimmers from "./swimmers";
import * as tokens from "./tokens";

const MAKERS: Record<Shape, () => Model> = {
  ...crawlers,
  ...dogs,
  ...hoofed,
  ...plants,
  ...prowlers,
  ...small,
  ...swimmers,
  ...tokens,
};

const made = new Map<Shape, Model>();

/** Built when it is first wanted. */
export function modelOf(shape: Shape): Model {
  const model = made.get(shape) ?? MAKERS[shape]();
  made.set(shape, model);
  return model;
}
