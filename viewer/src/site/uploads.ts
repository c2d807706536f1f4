// The latest maps that were dropped on the page, kept in the browser so that a run on one survives a reload.

import { STORAGE_PREFIX } from "../classroom/storage";
import { lastUpload, type Upload } from "../link/client";

const MAX_FILES = 6;
const MAX_BYTES = 150 * 2 ** 20;
const SHELF = "uploads";

let kept: Promise<Upload[]> | null = null;

function outcome<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** A browser may have no storage, or no room. The files then last as long as the page. */
async function onShelf<T>(act: (shelf: IDBObjectStore) => IDBRequest<T>): Promise<T | undefined> {
  try {
    const opening = indexedDB.open(STORAGE_PREFIX);
    opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF);
    const database = await outcome(opening);
    const request = act(database.transaction(SHELF, "readwrite").objectStore(SHELF));
    database.close();
    return await outcome(request);
  } catch (error) {
    console.warn(error);
    return undefined;
  }
}

/** The oldest first. */
export function keptUploads(): Promise<Upload[]> {
  kept ??= onShelf<Upload[]>((shelf) => shelf.get(SHELF)).then((files) => files ?? []);
  return kept;
}

export function keepUploads(): void {
  lastUpload.subscribe((upload) => {
    if (!upload) return;
    kept = keptUploads().then(async (earlier) => {
      const files = [...earlier.filter(({ name }) => name !== upload.name), upload].slice(-MAX_FILES);
      while (files.reduce((sum, { bytes }) => sum + bytes.length, 0) > MAX_BYTES) files.shift();
      await onShelf((shelf) => shelf.put(files, SHELF));
      return files;
    });
  });
}
