// Shares the runs of a job among several engines: workers of this page, or threads of the program that served it.

import { type Signal, signal } from "@preact/signals";
import { askOf, dialAnother } from "../../link/client";
import { Disconnected, type Transport } from "../../link/transport";
import type { Job, Judgement } from "../../protocol";
import { keepsRuns, world } from "../../state";
import { once } from "../links/following";
import { reasonOf } from "../parts";
import { keep, keptSignal, recall } from "../storage";

/** Each worker has its own engine in memory, and a school's laptop has little of that. */
const MAX_WORKERS = 4;
const MAX_THREADS = 12;

/** `about` is whatever its dialog needs to show it later. */
export type Result<About> = { about: About; job: Job; judgement: Judgement };

/** One job at a time, which goes on while its dialog is closed. */
export class Runner<About> {
  /** From 0 to 1 while a job runs. */
  readonly progress = signal<number | null>(null);
  readonly fault = signal("");
  /** Of the last job that came to its end. */
  readonly result: Signal<Result<About> | null>;
  private stopping: AbortController | null = null;

  /** `about` is a sample of that. */
  constructor(
    private readonly name: string,
    about: unknown,
  ) {
    const judgement = {
      arms: [""],
      tables: [],
      species: [{ name: "", bands: [] }],
      ranking: [{ range: [0], score: [0] }],
    };
    this.result = keptSignal<Result<About> | null>(name, null, { about, job: {}, judgement });
    // A job that a reload has cut off begins again. Its seeds make it the same.
    const left = recall<{ job: Job; about: About }>(`${name} under way`, "tab", { about, job: {} });
    if (left)
      once(
        () => world.value !== null,
        () => void this.run(left.job, left.about),
      );
  }

  stop(): void {
    keep(`${this.name} under way`, null, "tab");
    this.stopping?.abort();
    this.progress.value = null;
  }

  async run(job: Job, about: About): Promise<void> {
    this.stop();
    const stopping = new AbortController();
    this.stopping = stopping;
    this.fault.value = "";
    this.progress.value = 0;
    keep(`${this.name} under way`, { job, about }, "tab");
    try {
      const judgement = await carryOut(job, stopping.signal, (share) => {
        if (!stopping.signal.aborted) this.progress.value = share;
      });
      if (!stopping.signal.aborted) this.result.value = { about, job, judgement };
    } catch (error) {
      const loss = keepsRuns.value
        ? "The connection to Ecotone was lost."
        : "A run needed more memory than this device has.";
      if (!stopping.signal.aborted) this.fault.value = error instanceof Disconnected ? loss : reasonOf(error);
    } finally {
      if (this.stopping === stopping) this.stop();
    }
  }
}

async function carryOut(job: Job, stopped: AbortSignal, tell: (share: number) => void): Promise<Judgement> {
  const shares: number[] = Array(job.replicates * (job.change ? 2 : 1)).fill(0);
  const [queue, outcomes] = [shares.keys(), [] as Uint8Array<ArrayBuffer>[]];
  const work = async (): Promise<Transport> => {
    const engine = await dialAnother();
    if (stopped.aborted) engine.close();
    stopped.addEventListener("abort", () => engine.close());
    for (const number of queue) {
      await askOf(engine, { type: "begin", job, number });
      while (!outcomes[number]) {
        const { share, outcome } = await askOf(engine, { type: "work" });
        if (outcome) outcomes[number] = outcome.slice();
        shares[number] = share;
        tell(shares.reduce((sum, own) => sum + own) / shares.length);
      }
    }
    return engine;
  };
  const most = keepsRuns.value ? MAX_THREADS : MAX_WORKERS;
  const length = Math.min(most, navigator.hardwareConcurrency || 2, shares.length);
  const [judge] = await Promise.all(Array.from({ length }, work));
  return askOf(judge, { type: "judge", job }, new Uint8Array(await new Blob(outcomes).arrayBuffer()));
}

/** A seed that is short enough to copy by hand. */
export function anySeed(): number {
  return 1 + Math.floor(Math.random() * 9999);
}
