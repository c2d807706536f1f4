// The latest maps that were dropped on the page, kept in the browser so that a run on one survives a reload.

import { askToLast, STORAGE_PREFIX, unkept } from "../classroom/storage";
import { lastUpload, type Upload } from "../link/client";
import { message } from "../making/draft";
import { notice } from "../state";

const MAX_FILES = 6;
const MAX_BYTES = 150 * 2 ** 20;
const STORE = "uploads";

let kept: Promise<Upload[]> | null = null;

function outcome<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** It fails if the browser has no storage, or no room. A lack of room shows only as the transaction ends. */
async function inStore<T>(act: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const opening = indexedDB.open(STORAGE_PREFIX);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await outcome(opening);
  const transaction = database.transaction(STORE, "readwrite");
  database.close();
  const request = act(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** The oldest first. */
export function keptUploads(): Promise<Upload[]> {
  kept ??= inStore<Upload[] | undefined>((store) => store.get(STORE)).then(
    (files) => files ?? [],
    () => [],
  );
  return kept;
}

export function keepUploads(): void {
  lastUpload.subscribe((upload) => {
    if (!upload) return;
    kept = keptUploads().then(async (earlier) => {
      const files = [...earlier.filter(({ name }) => name !== upload.name), upload].slice(-MAX_FILES);
      while (files.reduce((sum, { bytes }) => sum + bytes.length, 0) > MAX_BYTES) files.shift();
      askToLast();
      try {
        await inStore((store) => store.put(files, STORE));
        unkept.delete(STORE);
      } catch {
        unkept.add(STORE);
        const text = `The browser could not keep ${upload.name}. After a reload, drop it on the page again.`;
        notice.value = { text, isFault: true };
        message.value = notice.value;
      }
      return files;
    });
  });
}
