import type { Shape } from "../../protocol";
import type { Model } from "../model";
import * as grazers from "./grazers";
import * as hunters from "./hunters";
import * as plants from "./plants";
import * as swimmers from "./swimmers";
import * as tokens from "./tokens";

const MAKERS: Record<Shape, () => Model> = { ...grazers, ...hunters, ...plants, ...swimmers, ...tokens };

const made = new Map<Shape, Model>();

/** Built when it is first wanted. */
export function modelOf(shape: Shape): Model {
  const model = made.get(shape) ?? MAKERS[shape]();
  made.set(shape, model);
  return model;
}
