/** Runs in a worker. The first message is the engine's code, and each later one a question. */

import { Engine, initSync } from "../../wasm/benares";
import type { Question, Reply } from "./types";

const PROGRESS_EVERY_MS = 150;

let engine: Engine | undefined;
let lastProgress = 0;

function reply(message: Reply): void {
  postMessage(message);
}

/** The engine calls this by name during a search. */
function searchProgressed(depth: number, states: number): void {
  if (performance.now() - lastProgress < PROGRESS_EVERY_MS) return;
  lastProgress = performance.now();
  reply({ progress: { depth, states } });
}
Object.assign(globalThis, { searchProgressed });

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Question>) => {
  if (data instanceof WebAssembly.Module) {
    initSync({ module: data });
    engine = new Engine();
  } else if (engine) {
    lastProgress = performance.now();
    try {
      reply({ answer: engine.answer(data.kind, data.options, data.text) });
    } catch (error) {
      // The engine refuses with a string. Anything else is a crash, which ends this worker.
      if (typeof error !== "string") throw error;
      reply({ error });
    }
  }
});
