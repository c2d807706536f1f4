// Which words can finish the name that is being typed, and what the text becomes with one of them.

import type { Word } from "../protocol";

/** The words of the subject, and those that can follow `other.`, which may be of any species. */
export type Vocabulary = { own: Word[]; others: Word[] };

/** The words on offer, to replace the text from `from` up to `to`. */
export type Offer = { from: number; to: number; words: Word[] };

const NAME_BEFORE = /[\p{L}\p{N}_.]*$/u;
const NAME_AFTER = /^[\p{L}\p{N}_.]*/u;
const SECOND_SUBJECT = /^(other|mother)\./;

/** The function's first argument is a sense. */
const OVER_A_SENSE = /\b(sum|mean|min|max|nearest)\(\s*$/;

const KEYWORDS: Word[] = [
  { name: "and", help: "1 if both hold, and else 0." },
  { name: "or", help: "1 if either holds, and else 0." },
  { name: "not", help: "1 if it does not hold, and else 0." },
  { name: "other.", help: "Within a sense: goes before a name of the one that is perceived." },
];

/** A function without its arguments. */
function stem({ name }: Word): string {
  return name.replace(/\(.*/, "");
}

/** What a sum or a mean can run over: the sense or the species that a word is about, if it is about one. */
function groupIn({ name }: Word): Word[] {
  if (name.startsWith("alive."))
    return [{ name: name.replace("alive", "all"), help: "All the living of this species." }];
  return name.endsWith(".bearing") ? [{ name: name.replace(/\.bearing$/, ""), help: "A sense." }] : [];
}

/** Words that begin with what is typed come first, and then those with a later part that does. */
export function offerAt(text: string, caret: number, { own, others }: Vocabulary): Offer {
  const name = NAME_BEFORE.exec(text.slice(0, caret))?.[0] ?? "";
  const subject = SECOND_SUBJECT.exec(name)?.[0] ?? "";
  const [typed, from] = [name.slice(subject.length).toLowerCase(), caret - name.length + subject.length];
  const to = caret + (NAME_AFTER.exec(text.slice(caret))?.[0].length ?? 0);
  const senses = OVER_A_SENSE.test(text.slice(0, from)) ? own.flatMap(groupIn) : [];
  const all = subject ? others.filter((word) => !word.name.includes("(")) : [...senses, ...own, ...KEYWORDS];
  const rank = (word: Word): number => {
    const lower = stem(word).toLowerCase();
    if (lower.startsWith(typed)) return lower === typed ? 0 : 1;
    return lower.includes(`.${typed}`) || lower.includes(`_${typed}`) ? 2 : 3;
  };
  const words = /^[\d.]/.test(typed) ? [] : all.filter((word) => rank(word) < 3);
  return { from, to, words: words.sort((a, b) => rank(a) - rank(b)) };
}

/** A function gets its brackets, with the caret between them if it takes anything. */
export function accept(text: string, { from, to }: Offer, word: Word): { text: string; caret: number } {
  const needsBrackets = word.name.includes("(") && text[to] !== "(";
  const inserted = stem(word) + (needsBrackets ? "()" : "");
  const back = needsBrackets && !word.name.endsWith("()") ? 1 : 0;
  return { text: text.slice(0, from) + inserted + text.slice(to), caret: from + inserted.length - back };
}
