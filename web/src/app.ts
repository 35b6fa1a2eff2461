/** Holds the user's work, starts a visit whenever its puzzle or mode changes, and keeps the history in step. */

import { Distances } from "./engine/distances";
import { describe, walk } from "./engine/referee";
import type { Solver } from "./engine/solver";
import type { End, Field, Puzzle } from "./engine/types";
import { startArranging } from "./modes/arrange";
import { Check } from "./modes/check";
import { Play } from "./modes/play";
import type { Visit } from "./modes/visit";
import { startWatching } from "./modes/watch";
import { leavesOutAnswer, readLink, type Mode, type Place } from "./state/link";
import { Trail } from "./state/trail";
import { withField, withPlace, withPuzzle, type Work } from "./state/work";
import { find, onPress } from "./ui/dom";
import { notify, setUpSharing, setUpTabs, showView, withdraw } from "./ui/header";
import { fillForm, setUpForm } from "./ui/puzzle-form";
import { Searches } from "./ui/searches";

const FIRST_PUZZLE = { disks: "4" };

const TOO_LONG = "The answer is too long for a link, so the link holds only the puzzle.";

const STARTS: Record<Mode, (visit: Visit) => unknown> = {
  play: (visit) => new Play(visit),
  watch: startWatching,
  check: (visit) => new Check(visit),
};

export class App {
  private readonly trail = new Trail();
  private puzzle = describe(FIRST_PUZZLE);
  private work: Work = { options: this.puzzle.options, mode: "play", places: {} };
  private visit = new AbortController();

  constructor(private readonly solver: Solver) {
    setUpSharing(() => {
      if (leavesOutAnswer(this.place())) notify(TOO_LONG);
      this.trail.write();
      return location.href;
    });
    setUpTabs((mode) => this.enter({ ...this.work, mode }));
    setUpForm({
      puzzle: () => this.puzzle,
      edit: (field, value) => this.edit(field, value),
      arrange: (end) => this.arrange(end),
    });
    addEventListener("popstate", () => this.arrive());
    this.arrive();
  }

  /** Opens whatever the browser has come to: a link, or work that was left there. */
  private arrive(): void {
    let [work, damage] = [this.work, ""];
    try {
      const found = this.trail.arrive() ?? (location.hash ? follow(location.hash) : work);
      this.puzzle = describe(found.options);
      work = found;
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      damage = `This link cannot be opened: ${reason}. Here is another puzzle instead.`;
    }
    fillForm(this.puzzle);
    notify(damage);
    this.enter(work);
    // From now on a reload finds this entry's work, however soon it comes.
    this.trail.write();
  }

  private edit(field: Field, value: string): string[] {
    const { work, notes } = withField(this.work, field, value);
    if (JSON.stringify(work.options) === JSON.stringify(this.work.options)) fillForm(this.puzzle);
    else this.enter(this.changePuzzle(work));
    return notes;
  }

  /** Takes up work on another puzzle. Unless told otherwise, Back returns to the one before. */
  private changePuzzle(work: Work, isNewEntry = true): Work {
    if (isNewEntry) this.trail.push(work);
    this.puzzle = describe(work.options);
    fillForm(this.puzzle);
    notify();
    return work;
  }

  private keep(work: Work): void {
    this.work = work;
    this.trail.keep(work);
    if (!leavesOutAnswer(this.place())) withdraw(TOO_LONG);
  }

  /** Ends the visit under way, and returns the signal of the next. */
  private leave(): AbortSignal {
    this.visit.abort();
    this.visit = new AbortController();
    return this.visit.signal;
  }

  private enter(work: Work): void {
    const signal = this.leave();
    this.keep(work);
    showView(work.mode, work.mode);
    STARTS[work.mode]({
      puzzle: this.puzzle,
      place: this.place(),
      signal,
      searches: new Searches(this.solver, work.options, signal),
      distances: new Distances(this.puzzle),
      moved: (place) => this.keep(withPlace(this.work, place)),
      adopt: (options) => this.enter(this.changePuzzle(withPuzzle(this.work, describe(options)))),
    });
  }

  private arrange(end: End): void {
    const [signal, before] = [this.leave(), this.work];
    showView(before.mode, "arrange");
    // However many disks are moved, Back undoes them together.
    const changed = (puzzle: Puzzle) => this.keep(this.changePuzzle(withPuzzle(before, puzzle), this.work === before));
    const done = () => {
      this.enter(this.work);
      find(`tab-${before.mode}`).focus({ preventScroll: true });
    };
    startArranging(this.puzzle, end, changed, signal);
    onPress("arranged", done, signal);
  }

  private place(): Place {
    return this.work.places[this.work.mode] ?? {};
  }
}

/** The work in a link. Throws the reason if the link is damaged. */
function follow(hash: string): Work {
  const { options, mode, place } = readLink(hash);
  const puzzle = describe(options);
  const moves = place.moves ?? [];
  walk(puzzle, moves);
  if (mode === "play" && Number(place.step) > moves.length / 2) throw new Error("its step is past its last move");
  return { options: puzzle.options, mode, places: { [mode]: place } };
}
