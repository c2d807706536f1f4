// The reader of elevation files, which the engine calls as `readMap`. Most visits never need it, so it comes late.

import load, { serve } from "ecotone-maps";

let isLoaded = false;

/** If it fails, a map gets a message, and the next file tries again. */
export async function loadMapReader(): Promise<void> {
  isLoaded = await load().then(
    () => true,
    () => false,
  );
}

/** The engine shows what is thrown. A decoder that traps takes no run down with it. */
function readMap(request: Uint8Array): Uint8Array {
  if (!isLoaded)
    throw "The reader of maps could not be loaded. Check the connection, and drop the file again.";
  try {
    return serve(request);
  } catch {
    throw "The file is damaged, or too large for this device. Export it again, or make it coarser.";
  }
}

Object.assign(self, { readMap });
