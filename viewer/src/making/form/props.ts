// What the parts of the form hand to each other.

import type { ComponentType } from "preact";
import type { Slot } from "../slot";

/** What ties a control to its label, its help and its faults. */
export type Ties = {
  id?: string;
  "aria-label"?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
};

export type ControlProps = { slot: Slot; ties: Ties };

export type FieldsProps = { slots: Slot[]; startsOpen?: boolean };

/** A fold is a field and holds fields, so it is given their component: an import would make a circle. */
export type FoldProps = { slot: Slot; Fields: ComponentType<FieldsProps> };
