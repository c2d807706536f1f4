/** What a worker says to its page: the packet that answers one, or how it stands. */
export type FromWorker = ArrayBuffer | { type: "ready" } | { type: "stopped"; cause: string };
