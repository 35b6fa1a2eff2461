/** Holds the puzzle and the mode, starts a visit whenever either changes, and keeps the address in step. */

import { describe, walk } from "./engine/referee";
import type { Solver } from "./engine/solver";
import type { End, Puzzle } from "./engine/types";
import { leavesOutAnswer, readLink, writeLink, type Mode, type Place } from "./link";
import { startArranging } from "./modes/arrange";
import { Check } from "./modes/check";
import { Play } from "./modes/play";
import type { Visit } from "./modes/visit";
import { startWatching } from "./modes/watch";
import { find, onPress } from "./ui/dom";
import { notify, setUpTabs, setUpTools, showView } from "./ui/header";
import { fillForm, setUpForm } from "./ui/puzzle-form";
import { Searches } from "./ui/searches";

const FIRST_PUZZLE = { disks: "4" };

/** Browsers refuse to change the address much more often than this. */
const ADDRESS_EVERY_MS = 400;

const STARTS: Record<Mode, (visit: Visit) => unknown> = {
  play: (visit) => new Play(visit),
  watch: startWatching,
  check: (visit) => new Check(visit),
};

export class App {
  private puzzle = describe(FIRST_PUZZLE);
  private mode: Mode = "play";
  /** Where the user last was in each mode, with this puzzle. */
  private places: Partial<Record<Mode, Place>> = {};
  private visit = new AbortController();
  private addressTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly solver: Solver) {
    setUpTools(() => {
      if (leavesOutAnswer(this.place()))
        notify("The answer is too long for a link, so the link holds only the puzzle.");
      return this.writeAddress();
    });
    setUpTabs((mode) => this.enter(mode));
    setUpForm({
      puzzle: () => this.puzzle,
      change: (puzzle) => {
        this.setPuzzle(puzzle);
        this.enter(this.mode);
      },
      arrange: (end) => this.arrange(end),
    });
    // By the time of the event, the page may have written its own address over the new one.
    addEventListener("hashchange", ({ newURL }) => this.openLink(new URL(newURL).hash));
    this.openLink(location.hash);
  }

  private openLink(hash: string): void {
    let damage = "";
    try {
      if (hash) this.follow(hash);
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      damage = `This link cannot be opened: ${reason}. Here is another puzzle instead.`;
    }
    fillForm(this.puzzle);
    notify(damage);
    this.enter(this.mode);
  }

  private follow(hash: string): void {
    const { options, mode, place } = readLink(hash);
    const puzzle = describe(options);
    const moves = place.moves ?? [];
    walk(puzzle, moves);
    if (mode === "play" && place.step > moves.length / 2) throw new Error("its step is past its last move");
    this.setPuzzle(puzzle);
    this.mode = mode;
    this.places[mode] = place;
  }

  private setPuzzle(puzzle: Puzzle): void {
    this.puzzle = puzzle;
    this.places = {};
    fillForm(puzzle);
    notify();
  }

  /** Ends the visit under way, and returns the signal of the next. */
  private leave(): AbortSignal {
    this.visit.abort();
    this.visit = new AbortController();
    return this.visit.signal;
  }

  private enter(mode: Mode): void {
    const signal = this.leave();
    this.mode = mode;
    showView(mode, mode);
    const moved = (place: Place) => {
      this.places[mode] = place;
      this.writeAddressSoon();
    };
    const searches = new Searches(this.solver, this.puzzle.options, signal);
    STARTS[mode]({ puzzle: this.puzzle, place: this.place(), signal, searches, moved });
    this.writeAddressSoon();
  }

  private arrange(end: End): void {
    const signal = this.leave();
    showView(this.mode, "arrange");
    const changed = (puzzle: Puzzle) => {
      this.setPuzzle(puzzle);
      this.writeAddressSoon();
    };
    const done = () => {
      this.enter(this.mode);
      find(`tab-${this.mode}`).focus();
    };
    startArranging(this.puzzle, end, changed, signal);
    onPress("arranged", done, signal);
  }

  private place(): Place {
    return this.places[this.mode] ?? { step: 0n };
  }

  private writeAddressSoon(): void {
    this.addressTimer ??= setTimeout(() => this.writeAddress(), ADDRESS_EVERY_MS);
  }

  private writeAddress(): string {
    clearTimeout(this.addressTimer);
    this.addressTimer = undefined;
    history.replaceState(null, "", writeLink({ options: this.puzzle.options, mode: this.mode, place: this.place() }));
    return location.href;
  }
}
