import { signal } from "@preact/signals";
import type { Answers, Request } from "../protocol";
import { pack, unpack } from "./packet";
import { Disconnected, type Transport } from "./transport";

/** The same as the run's own limit, past which it closes the link. */
export const MAX_UPLOAD_BYTES = 128 * 2 ** 20;

export type Answer<R extends Request> = R["type"] extends keyof Answers ? Answers[R["type"]] : null;

/** The run would not do what was asked. The message says why, in words for the user. */
export class Refusal extends Error {}

export const link = signal<"connecting" | "up" | "down">("connecting");

let transport: Transport | null = null;

export function connect(chosen: Transport): void {
  transport = chosen;
  transport.watch((isUp) => {
    link.value = isUp ? "up" : "down";
  });
}

export function lossNotice(): string {
  return transport?.lossNotice ?? "";
}

/** Asks the run. Fails with `Refusal` or `Disconnected`. */
export async function ask<R extends Request>(request: R, payload?: Uint8Array): Promise<Answer<R>> {
  if (!transport) throw new Disconnected();
  const packet = await transport.exchange(pack(request, payload));

  const reply = unpack(packet) as { Ok: Answer<R> } | { Err: string };
  if ("Err" in reply) throw new Refusal(reply.Err);
  return reply.Ok;
}

/** Sends a file that the user has picked or dropped. */
export async function upload(file: File): Promise<Answers["upload"]> {
  if (file.size > MAX_UPLOAD_BYTES) {
    const limit = `${MAX_UPLOAD_BYTES / 2 ** 20} MB`;
    throw new Refusal(
      `${file.name} is over the limit of ${limit} for an upload. Crop it, or give it to the ecotone command with --map.`,
    );
  }
  return ask({ type: "upload", name: file.name }, new Uint8Array(await file.arrayBuffer()));
}
