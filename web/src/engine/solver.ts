/**
 * Puts questions to a worker, one at a time. A question that is asked again joins its own search. A search cannot be
 * interrupted from outside, so to cancel one is to end its worker. Each question carries its puzzle, and any worker
 * can answer it.
 */

import { listed, type Answers, type Options, type Progress, type Question, type Reply } from "./types";
import EngineWorker from "./worker?worker&inline";

/** How long a question that nobody waits for may run, in case it is asked again or ends by itself. */
const GRACE_MS = 100;

/** Asks about the puzzle at hand. */
export type Ask = <Kind extends keyof Answers>(kind: Kind, text?: string) => Promise<Answers[Kind]>;

export class Cancelled extends Error {
  constructor() {
    super("the search was cancelled");
  }
}

interface Job {
  question: Question;
  /** The question as text. */
  key: string;
  askers: Set<{ resolve: (answer: string) => void; reject: (error: Error) => void }>;
}

export class Solver {
  onProgress: (progress: Progress) => void = () => undefined;
  private worker: Worker | undefined;
  private running: Job | undefined;
  private readonly waiting: Job[] = [];

  constructor(private readonly engine: WebAssembly.Module) {}

  /** The answer. It rejects with the engine's words, or with `Cancelled` as soon as the signal aborts. */
  async ask<Kind extends keyof Answers>(
    kind: Kind,
    options: Options,
    text: string,
    signal: AbortSignal,
  ): Promise<Answers[Kind]> {
    if (signal.aborted) throw new Cancelled();
    const job = this.jobFor({ kind, options: listed(options), text });
    const settled = new AbortController();
    const answer = await new Promise<string>((resolve, reject) => {
      const asker = { resolve, reject };
      const leave = () => {
        job.askers.delete(asker);
        reject(new Cancelled());
        setTimeout(() => this.endIfUnwanted(job), GRACE_MS);
      };
      job.askers.add(asker);
      signal.addEventListener("abort", leave, { signal: settled.signal });
      this.next();
    }).finally(() => settled.abort());
    return JSON.parse(answer) as Answers[Kind];
  }

  private jobFor(question: Question): Job {
    const key = JSON.stringify(question);
    const asked = [this.running, ...this.waiting].find((job) => job?.key === key);
    if (asked) return asked;
    const job: Job = { question, key, askers: new Set() };
    this.waiting.push(job);
    return job;
  }

  private endIfUnwanted(job: Job): void {
    if (this.running === job && job.askers.size === 0) this.replaceWorker();
  }

  private next(): void {
    while (!this.running) {
      const job = this.waiting.shift();
      if (!job) return;
      if (job.askers.size === 0) continue;
      this.running = job;
      this.worker ??= this.startWorker();
      this.worker.postMessage(job.question);
    }
  }

  private startWorker(): Worker {
    const worker = new EngineWorker();
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.hear({ error: "the search stopped; this device may not have the memory for it" }, true);
    };
    worker.postMessage(this.engine);
    return worker;
  }

  private hear(reply: Reply, crashed = false): void {
    const askers = this.running?.askers ?? new Set();
    if ("progress" in reply) {
      if (askers.size > 0) this.onProgress(reply.progress);
      return;
    }
    for (const { resolve, reject } of askers) {
      if ("answer" in reply) resolve(reply.answer);
      else reject(new Error(reply.error));
    }
    this.running = undefined;
    if (crashed) this.replaceWorker();
    else this.next();
  }

  private replaceWorker(): void {
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = this.running = undefined;
    this.next();
  }
}
