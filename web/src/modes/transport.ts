/** The timeline and its buttons, for any sequence of steps. Steps are bigints, since they pass 2^53. */

import { parseStep } from "../engine/referee";
import { find, make, onPress, setEnabled, setVariables } from "../ui/dom";
import { onKeys } from "../ui/focus";
import { say, type Tone } from "../ui/readout";
import { duration, grouped, sentence } from "../ui/words";

/** The slider's notches. A shorter sequence has one a step. */
const NOTCHES = 10_000n;

/** Draws a step. If it follows the one before, its move may take `milliseconds`; otherwise that is 0. */
type Draw = (step: bigint, milliseconds: number) => Promise<void> | void;

export class Transport {
  private readonly slider = find("timeline", HTMLInputElement);
  private readonly field = find("step", HTMLInputElement);
  private readonly speed = find("speed", HTMLSelectElement);
  private length = 0n;
  /** Set while there is a sequence. */
  private draw: Draw | undefined;
  /** Set while a sequence is on its way: what the user has asked of it so far. */
  private early: (() => void)[] | undefined;
  private wanted = 0n;
  private drawn: bigint | undefined;
  private drawing = false;
  /** The request for the next animation frame, while playing. */
  private running: number | undefined;

  constructor(private readonly signal: AbortSignal) {
    const whenLoaded = (action: () => void) => () => {
      if (this.draw) action();
      else this.early?.push(action);
    };
    const first = whenLoaded(() => this.seek(0n));
    const back = whenLoaded(() => this.seek(this.wanted - 1n));
    const run = whenLoaded(() => (this.running === undefined ? this.play() : this.pause()));
    const forward = whenLoaded(() => this.seek(this.wanted + 1n));
    const last = whenLoaded(() => this.seek(this.length));
    for (const [id, action] of Object.entries({ first, back, run, forward, last })) onPress(id, action, signal);
    onKeys({ Home: first, ArrowLeft: back, " ": run, ArrowRight: forward, End: last }, signal);

    const slide = () => {
      const [notch, notches] = [BigInt(this.slider.value), BigInt(this.slider.max) || 1n];
      whenLoaded(() => this.seek((notch * this.length) / notches))();
    };
    // By itself the slider would go by a notch, which may be many steps.
    const nudge = (event: KeyboardEvent) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      (event.key === "ArrowUp" ? forward : back)();
    };
    const typed = () => {
      const text = this.field.value;
      whenLoaded(() => this.seekTyped(text))();
    };
    this.slider.addEventListener("input", slide, { signal });
    this.slider.addEventListener("keydown", nudge, { signal });
    this.field.addEventListener("focus", () => this.pause(), { signal });
    this.field.addEventListener("change", typed, { signal });
    this.speed.addEventListener("change", () => this.showControls(), { signal });
    signal.addEventListener("abort", () => this.pause());
  }

  /** Empties and disables the controls, for as long as there is no sequence. */
  clear(): void {
    this.expect();
    this.early = undefined;
    find("transport", HTMLFieldSetElement).disabled = true;
  }

  /** Empties the controls for a sequence that is on its way. Presses count, and take effect once it is loaded. */
  expect(): void {
    this.pause();
    this.draw = undefined;
    this.early = [];
    this.length = this.wanted = 0n;
    this.showControls();
    find("transport", HTMLFieldSetElement).disabled = false;
    find("marks").replaceChildren();
  }

  /** Takes up the sequence that was expected, or a better drawing of it, and shows a step. */
  load(length: bigint, draw: Draw, step: bigint): void {
    this.length = length;
    this.draw = draw;
    this.drawn = undefined;
    find("marks").replaceChildren();
    this.want(step);
    for (const action of this.early?.splice(0) ?? []) action();
  }

  /** Pauses, and goes to the step, or to the nearer end. */
  seek(step: bigint): void {
    this.pause();
    this.want(step);
  }

  /** Puts a mark on the timeline. */
  mark(step: bigint, tone: Tone): void {
    const mark = make("i", "");
    mark.dataset.tone = tone;
    setVariables(mark, { share: Number(step) / Number(this.length) });
    find("marks").append(mark);
  }

  private seekTyped(text: string): void {
    try {
      this.seek(parseStep(text, this.length));
    } catch (error) {
      this.showRemark(sentence(error), "bad");
    }
  }

  private movesASecond(): number {
    return this.speed.value === "minute" ? Math.max(Number(this.length) / 60, 0.1) : Number(this.speed.value);
  }

  private play(): void {
    // The first move comes at once, unless the sequence has to go back to its start.
    let owed = this.wanted === this.length ? 0 : 1;
    if (this.wanted === this.length) this.want(0n);
    let last: number | undefined;
    const tick = (now: number) => {
      // A tab in the background gets no frames, and should not leap ahead on its return.
      owed += (Math.min(now - (last ?? now), 250) / 1000) * this.movesASecond();
      last = now;
      if (owed >= 1) this.want(this.wanted + BigInt(Math.floor(owed)));
      owed %= 1;
      if (this.wanted === this.length) this.pause();
      else this.running = requestAnimationFrame(tick);
    };
    this.running = requestAnimationFrame(tick);
    this.showRunning(true);
  }

  private pause(): void {
    if (this.running !== undefined) cancelAnimationFrame(this.running);
    this.running = undefined;
    this.showRunning(false);
  }

  private showRunning(running: boolean): void {
    find("run").setAttribute("aria-label", running ? "Pause" : "Play");
    find("run-icon", SVGUseElement).setAttribute("href", running ? "#i-pause" : "#i-play");
    // A screen reader cannot keep up with a solution that is playing.
    find("message").setAttribute("aria-live", running ? "off" : "polite");
  }

  private want(step: bigint): void {
    this.wanted = step < 0n ? 0n : step > this.length ? this.length : step;
    this.showControls();
    if (this.drawing) return;
    this.drawWanted().catch((error: unknown) => {
      if (this.signal.aborted) return;
      this.pause();
      say(sentence(error), "bad");
    });
  }

  /** Steps that were wanted while another was being drawn are passed over, but for the last. */
  private async drawWanted(): Promise<void> {
    this.drawing = true;
    try {
      do {
        const follows = this.drawn === this.wanted - 1n;
        const milliseconds = this.running === undefined ? 320 : Math.min(800 / this.movesASecond(), 1100);
        this.drawn = this.wanted;
        await this.draw?.(this.drawn, follows ? milliseconds : 0);
      } while (this.drawn !== this.wanted && !this.signal.aborted);
    } finally {
      this.drawing = false;
    }
  }

  private showControls(): void {
    const { wanted, length } = this;
    const notches = length < NOTCHES ? length : NOTCHES;
    const notch = length && (wanted * notches + length / 2n) / length;
    this.slider.max = String(notches);
    this.slider.value = String(notch);
    this.slider.setAttribute("aria-valuetext", `Step ${grouped(wanted)} of ${grouped(length)}`);
    setVariables(this.slider, { share: Number(notch) / Number(notches || 1n) });
    if (document.activeElement !== this.field) this.field.value = String(wanted);
    for (const id of ["first", "back"]) setEnabled(id, wanted > 0n);
    for (const id of ["forward", "last"]) setEnabled(id, wanted < length || !this.draw);
    const seconds = Number(length - wanted) / this.movesASecond();
    this.showRemark(wanted < length ? `${duration(seconds)} to go at this speed` : "");
  }

  /** The line beneath the field: the time left, or what is wrong with a typed step. */
  private showRemark(words: string, tone: Tone = "plain"): void {
    const remark = find("step-remark");
    remark.role = tone === "bad" ? "alert" : null;
    remark.dataset.tone = tone;
    remark.textContent = words;
    this.field.setAttribute("aria-invalid", String(tone === "bad"));
  }
}
