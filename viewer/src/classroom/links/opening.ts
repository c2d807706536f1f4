// What a page shows when it loads, and when its address changes: a link's run, or the work that was left.

import { askOf, connect, type Dial } from "../../link/client";
import { Disconnected, type Transport } from "../../link/transport";
import type { Link } from "../../protocol";
import { keepsRuns, type Notice, notice, world } from "../../state";
import { receiveEntry } from "../contest/entries";
import { reasonOf } from "../parts";
import { NO_LINK, partOf, readLink } from "./address";
import { follow, once, settleIn } from "./following";
import { isReload, keepDraft, keepRun, keptRun, noteAddress } from "./keeping";

const REFUSED = "This link cannot be followed.";

export async function openPage(dial: Dial): Promise<void> {
  const [isAgain, asked] = [isReload(), readLink(location.hash)];
  const transport = await dial();
  if (keepsRuns.value) {
    keepDraft(isAgain);
    connect(transport, dial);
    if (asked && !isAgain) whenShown(() => void followAddress());
  } else {
    connect(await startRun(transport, dial, isAgain, asked), dial);
    keepRun();
  }
  noteAddress();
  if (!isAgain) whenShown(takeEntry);
  addEventListener("hashchange", async () => {
    await followAddress();
    noteAddress();
    takeEntry();
  });
}

function whenShown(act: () => void): void {
  once(() => world.value !== null, act);
}

function takeEntry(): void {
  const code = partOf(location.hash, "entry");
  if (code !== null) void receiveEntry(code);
}

async function followAddress(): Promise<void> {
  const link = readLink(location.hash);
  try {
    if (link) await follow(link);
  } catch (error) {
    notice.value = { text: `${REFUSED} ${reasonOf(error)} Your work is as you left it.`, isFault: true };
  }
}

/** Gives a worker its run: the first that will start of the link's, the one that was left, and the island. */
async function startRun(
  first: Transport,
  dial: Dial,
  isAgain: boolean,
  asked: Link | null,
): Promise<Transport> {
  const kept = keptRun();
  const links = [...(isAgain ? [kept, asked] : [asked, kept]), NO_LINK].filter((link) => link !== null);
  let [transport, fault] = [first, ""];
  for (const link of links) {
    try {
      const followed = await askOf(transport, { type: "follow", link });
      keepDraft(link === kept);
      // A reload shows the details again, as the address did.
      const until = link === kept && isAgain ? (asked?.until ?? null) : link.until;
      settleIn({ ...link, until }, followed, undefined, newsOf(fault, link === kept, followed.isSeeking));
      break;
    } catch (error) {
      const hasCrashed = error instanceof Disconnected;
      const reason = hasCrashed ? "Its world needs more memory than this device has." : reasonOf(error);
      fault ||= `${link === kept ? "Your last run cannot be brought back." : REFUSED} ${reason}`;
      if (hasCrashed && link !== NO_LINK) transport = await dial();
    }
  }
  return transport;
}

function newsOf(fault: string, isKept: boolean, isPaused: boolean): Notice | null {
  if (fault) {
    return {
      text: `${fault} ${isKept ? "Your work is as you left it." : "Here is another run instead."}`,
      isFault: true,
    };
  }
  return isKept && isPaused
    ? { text: "This is your last run, paused where you left it.", isFault: false }
    : null;
}
