// The line of words under the board. A message stays there until the next move or message.

import { byId, sentence, show } from "./elements.js";

const SLOW = 300; // milliseconds after which work shows that it is going on

let current = null; // the AbortController of the work that can be stopped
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

/** As `showing`, for `work(signal)` that the player can stop. It stops any earlier such work. */
export function stoppable(words, work) {
  stop();
  current = new AbortController();
  return showing(words, () => work(current.signal), true);
}

export function stop() {
  current?.abort();
}

function showWork() {
  const latest = [...slowWork].at(-1);
  byId("work").hidden = !latest;
  show("work-words", latest ? `${latest.words}…` : "");
  byId("stop").hidden = !latest?.canStop;
}
