import { useEffect, useState } from "preact/hooks";
import { ask, Refusal } from "../link/client";
import { Disconnected } from "../link/transport";
import type { Kind } from "../protocol";
import type { Vocabulary } from "./completion";

/** A scenario that loads, and the species whose expression this is. A layer's has none. */
export type Speaker = { text: string; kinds: Kind[]; species: string[] };

const NO_WORDS: Vocabulary = { own: [], others: [] };

export function speciesIn(kinds: Kind[]): string[] {
  return kinds.filter(({ role }) => role === "animal" || role === "flora").map(({ name }) => name);
}

/** It keeps the last words while there is no speaker, and until the next have come. */
export function useVocabulary(speaker: Speaker | null): Vocabulary {
  const [vocabulary, setVocabulary] = useState(NO_WORDS);
  useEffect(() => {
    if (!speaker) return;
    let isWanted = true;
    const lists = [speaker.species, speciesIn(speaker.kinds)];
    Promise.all(lists.map((species) => ask({ type: "words", text: speaker.text, species }))).then(
      ([own, others]) => isWanted && setVocabulary({ own, others }),
      (error) => {
        // The box still works without completion, and both of these are reported elsewhere.
        if (!(error instanceof Refusal || error instanceof Disconnected)) throw error;
      },
    );
    return () => {
      isWanted = false;
    };
  }, [speaker?.text, JSON.stringify(speaker?.species)]);
  return vocabulary;
}
