import type { ComponentProps, JSX } from "preact";
import { Icon, type IconName } from "./Icon";

type Props = ComponentProps<"button"> & {
  icon?: IconName;
  /** Names a button that shows no words. It is the tooltip too, unless there is a `title`. */
  label?: string;
};

/** It submits a form only if its `type` says so. */
export function Button({ icon, label, children, ...rest }: Props): JSX.Element {
  return (
    <button type="button" title={label} aria-label={label} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
