// The line of words under the board. A message stays there until the next move or message.

import { byId, sentence, show } from "./elements.js";

const SLOW = 300; // milliseconds after which work shows that it is going on

let changes = new AbortController(); // gives up the changes that can be stopped
let question = null; // the AbortController of the latest question
const slowWork = new Set();

export function say(words) {
  show("message", sentence(words));
}

/** Runs `work()`, and shows `words` if it takes long. */
export async function showing(words, work, canStop = false) {
  const entry = { words, canStop };
  const timer = setTimeout(() => {
    slowWork.add(entry);
    showWork();
  }, SLOW);
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    slowWork.delete(entry);
    showWork();
  }
}

/** As `showing`, for a change, `work(signal)`, that only the player can stop. */
export const stoppable = (words, work) => showing(words, () => work(changes.signal), true);

/** As `stoppable`, for work that changes nothing. It takes the place of any earlier question. */
export function asking(words, work) {
  question?.abort();
  question = new AbortController();
  return showing(words, () => work(question.signal), true);
}

export function stop() {
  question?.abort();
  changes.abort();
  changes = new AbortController();
}

/** It names the oldest work, since the rest may be waiting for that. */
function showWork() {
  const [oldest] = slowWork;
  byId("work").hidden = !oldest;
  show("work-words", oldest ? `${oldest.words}…` : "");
  byId("stop").hidden = ![...slowWork].some((work) => work.canStop);
}
