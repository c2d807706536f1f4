// A lesson beside its world: predict, watch, explain.

import { computed, effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { WorldInfo } from "../../protocol";
import { download } from "../../saving";
import { order, status } from "../../state";
import { Button } from "../../widgets/Button";
import { isLike, keep, keptSignal, recall } from "../storage";
import { type Lesson, lessonNamed } from "./content";

type Work = { prediction: string; answers: string[] };

const NO_WORK: Work = { prediction: "", answers: [] };

/** By lesson. */
const notebook = keptSignal<Record<string, Work | undefined>>("lessons", {});

/** The lessons whose kept work is known to be that of whoever is at this tab. Pupils share devices. */
export const owned = signal(recall<string[]>("own lessons", "tab", [""]) ?? []);
effect(() => keep("own lessons", owned.value, "tab"));

const hasBegun = computed(() => !!status.value && (status.value.isPlaying || status.value.span[1] > 0));

function save({ name, title, prediction, questions }: Lesson, work: Work, seed: string): void {
  const answers = questions.map((question, at) => `${at + 1}. ${question}\n${work.answers[at] ?? ""}`);
  const parts = [`${title} (seed ${seed})`, `${prediction.question}\n${work.prediction}`, ...answers];
  download(`${name}.txt`, new Blob([`${parts.join("\n\n")}\n`], { type: "text/plain" }));
}

export function LessonPanel({ info }: { info: WorldInfo }): JSX.Element | null {
  const lesson = lessonNamed(info.name);
  if (!lesson) return null;
  const kept = notebook.value[lesson.name];
  const work = kept && isLike(kept, NO_WORK) ? kept : NO_WORK;
  const change = (changes: Partial<Work>): void => {
    if (!owned.value.includes(lesson.name)) owned.value = [...owned.value, lesson.name];
    notebook.value = { ...notebook.value, [lesson.name]: { ...work, ...changes } };
  };
  const answer = (number: number, text: string): void =>
    change({ answers: lesson.questions.map((_, at) => (at === number ? text : (work.answers[at] ?? ""))) });
  const hasAnswers = work.answers.some(Boolean);
  if ((work.prediction || hasAnswers) && !owned.value.includes(lesson.name)) {
    return (
      <div class="classroom stack lesson">
        <p>Somebody has worked on this lesson on this device.</p>
        <div class="fields">
          <Button onClick={() => change({})}>That was me: go on</Button>
          <Button class="primary" onClick={() => change(NO_WORK)}>
            Clear it, and start my own
          </Button>
        </div>
      </div>
    );
  }
  // The questions would give the outcome away.
  const showsQuestions = hasBegun.value || hasAnswers;
  return (
    <div class="classroom stack lesson">
      <p>{info.description}</p>
      <h3>1. Predict</h3>
      <fieldset>
        <legend>{lesson.prediction.question}</legend>
        {lesson.prediction.choices.map((choice) => (
          <label key={choice} class="tick">
            <input
              type="radio"
              name="prediction"
              checked={work.prediction === choice}
              onChange={() => change({ prediction: choice })}
            />
            {choice}
          </label>
        ))}
      </fieldset>
      <h3>2. Watch</h3>
      <p>{lesson.watch}</p>
      {!hasBegun.value && (
        <Button
          class="primary"
          disabled={!work.prediction}
          onClick={() => order({ type: "play" })}
          icon="play"
        >
          {work.prediction ? "Start" : "Predict first"}
        </Button>
      )}
      <h3>3. Explain</h3>
      {!showsQuestions && <p class="faint">The questions come once the world is running.</p>}
      {showsQuestions && (
        <>
          {lesson.questions.map((question, at) => (
            <label key={question}>
              {question}
              <textarea
                rows={2}
                value={work.answers[at] ?? ""}
                onInput={(event) => answer(at, event.currentTarget.value)}
              />
            </label>
          ))}
          <div class="fields">
            <Button onClick={() => save(lesson, work, info.seed)} icon="download">
              Save my answers
            </Button>
            <Button
              class="quiet"
              onClick={() => confirm("Clear your prediction and answers?") && change(NO_WORK)}
            >
              Clear
            </Button>
          </div>
        </>
      )}
    </div>
  );
}
