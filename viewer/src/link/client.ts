import { signal } from "@preact/signals";
import type { Answers, Request } from "../protocol";
import { decode, encode } from "./packet";
import { Disconnected, type Transport } from "./transport";

/** The same as the run's own limit, past which it closes the link. */
const MAX_UPLOAD_BYTES = 128 * 2 ** 20;

type Answer<R extends Request> = R["type"] extends keyof Answers ? Answers[R["type"]] : null;

/** The run would not do what was asked. The message says why, in words for the user. */
export class Refusal extends Error {}

export const link = signal<"connecting" | "up" | "down">("connecting");

/** Opens a new way to an engine. It resolves when that is up, or has failed to come up. */
export type Dial = () => Promise<Transport>;

export type Upload = { name: string; bytes: Uint8Array };

/** The latest file that the run has been sent, and has kept. */
export const lastUpload = signal<Upload | null>(null);

let transport: Transport | null = null;
let dial: Dial | null = null;

export function connect(chosen: Transport, another: Dial): void {
  [transport, dial] = [chosen, another];
  transport.watch((isUp) => {
    link.value = isUp ? "up" : "down";
  });
}

export function lossNotice(): string {
  return transport?.lossNotice ?? "";
}

/** A way to an engine of one's own, beside the one that has the run. */
export function dialAnother(): Promise<Transport> {
  return dial ? dial() : Promise.reject(new Disconnected());
}

/** Asks the run. Fails with `Refusal` or `Disconnected`. */
export function ask<R extends Request>(request: R, payload?: Uint8Array): Promise<Answer<R>> {
  return transport ? askOf(transport, request, payload) : Promise.reject(new Disconnected());
}

export async function askOf<R extends Request>(
  engine: Transport,
  request: R,
  payload?: Uint8Array,
): Promise<Answer<R>> {
  const packet = await engine.exchange(encode(request, payload));
  const reply = decode(packet) as { Ok: Answer<R> } | { Err: string };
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
  const [name, bytes] = [file.name, new Uint8Array(await file.arrayBuffer())];
  const uploaded = await ask({ type: "upload", name }, bytes);
  if (uploaded.type !== "replay") lastUpload.value = { name, bytes };
  return uploaded;
}
