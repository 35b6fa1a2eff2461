/** Play: the user moves, the engine judges each move and measures the distance left. */

import { Board } from "../board/board";
import { refuse } from "../board/flight";
import { Hand, type Holding } from "../board/hand";
import { walk } from "../engine/referee";
import type { Frame, Puzzle } from "../engine/types";
import { find, onPress, setEnabled } from "../ui/dom";
import { onKeys } from "../ui/focus";
import { PENDING, UNKNOWN, resetReadout, say, showFewest, showFigure } from "../ui/readout";
import { counted, moved, sentence } from "../ui/words";
import { wordHint } from "./hints";
import type { Visit } from "./visit";

/** The old distance stays for this long, so that a quick answer replaces it with no flicker between. */
const FLICKER_MS = 100;

export class Play {
  private readonly board: Board;
  private readonly hand: Hand;
  /** Two pegs a move. Those past `made` have been undone. */
  private moves: number[];
  private made: number;
  private frame: Frame;
  private pending: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly visit: Visit) {
    const { puzzle, place, signal } = visit;
    this.moves = place.moves ?? [];
    this.made = Number(place.step ?? 0);
    this.frame = walk(puzzle, this.played());
    this.board = new Board(find("board"), puzzle, true);
    this.board.outline(puzzle.to);
    const drop = (held: Holding, to: number) => this.attempt(held.from, to, held.disk);
    const missed = (peg: number) => this.attempt(peg, peg === 0 ? 1 : 0);
    this.hand = new Hand(this.board, { reachesUnder: false, drop, missed }, signal);

    const [undo, redo, hint] = [() => this.undo(), () => this.redo(), () => this.hint()];
    const restart = () => this.goTo(0, "Back at the start.");
    for (const [id, action] of Object.entries({ undo, redo, restart, hint })) onPress(id, action, signal);
    onKeys({ u: undo, r: redo, h: hint, "Control+z": undo, "Control+y": redo, "Control+Shift+z": redo }, signal);

    signal.addEventListener("abort", () => clearTimeout(this.pending));

    resetReadout("Moves made");
    showGoal(puzzle);
    this.goTo(this.made, this.words(this.frame));
  }

  private played(made = this.made): number[] {
    return this.moves.slice(0, 2 * made);
  }

  private words({ move }: Frame): string {
    return move ? moved(move, this.visit.puzzle.names) : "Move the disks to their outlines.";
  }

  private attempt(from: number, to: number, disk?: number): void {
    const moves = [...this.played(), from, to];
    let frame: Frame;
    try {
      frame = walk(this.visit.puzzle, moves);
    } catch (reason) {
      this.board.show(this.frame, disk);
      if (disk) refuse(this.board.disk(disk));
      say(sentence(reason), "bad");
      return;
    }
    this.moves = moves;
    this.goTo(this.made + 1, this.words(frame), disk);
  }

  private undo(): void {
    const { move } = this.frame;
    if (move)
      this.goTo(
        this.made - 1,
        `Undone: disk ${move.disk} is back on ${this.visit.puzzle.names[move.from] ?? ""}.`,
        move.disk,
      );
  }

  private redo(): void {
    if (2 * this.made >= this.moves.length) return;
    const frame = walk(this.visit.puzzle, this.played(this.made + 1));
    this.goTo(this.made + 1, this.words(frame), frame.move?.disk);
  }

  private goTo(made: number, words: string, moving?: number): void {
    this.hand.release();
    this.made = made;
    this.frame = walk(this.visit.puzzle, this.played());
    this.board.show(this.frame, moving);
    this.visit.moved({ step: String(made), moves: this.moves });
    const solved = this.frame.state === this.visit.puzzle.to.state;
    this.board.element.classList.toggle("solved", solved);
    setEnabled("undo", made > 0);
    setEnabled("restart", made > 0);
    setEnabled("redo", 2 * made < this.moves.length);
    setEnabled("hint", !solved);
    showFigure("made", BigInt(made));
    if (solved) say(`Solved in ${counted(made, "move")}.`, "good");
    else say(words);
    this.search();
  }

  private hint(): void {
    this.hand.putBack();
    if (this.frame.state !== this.visit.puzzle.to.state) this.search(true);
  }

  /** Finds whichever figures are missing, and then perhaps a hint. Searches that are under way go on. */
  private search(hinting = false): void {
    const { puzzle, searches, distances, signal } = this.visit;
    const here = this.frame;
    searches.run(
      async (ask, brief) => {
        this.showFigures(PENDING);
        const figures = [puzzle.from, here].map(async (position) => {
          await distances.measure(ask, position, brief);
          this.showFigures(PENDING);
        });
        // One figure may be out of reach and the other not, and the hint may come without either.
        await Promise.allSettled(figures);
        if (hinting) {
          const { best } = await distances.hint(ask, here);
          if (this.frame !== here || signal.aborted) return;
          const moves = best.map(({ move }) => move);
          this.showFigures(PENDING);
          this.board.point(moves);
          if (moves.length > 0) say(wordHint(moves, puzzle.names));
        }
        if (!distances.known(puzzle.from) || !distances.known(here)) await Promise.all(figures);
      },
      () => this.showFigures(UNKNOWN),
    );
  }

  private showFigures(missing: typeof PENDING | typeof UNKNOWN): void {
    const { puzzle, distances, signal } = this.visit;
    if (signal.aborted) return;
    const [fewest, left] = [distances.known(puzzle.from), distances.known(this.frame)];
    showFewest(fewest ?? missing);
    clearTimeout(this.pending);
    if (!left) {
      this.pending = setTimeout(() => showFigure("left", missing), FLICKER_MS);
      return;
    }
    showFigure("left", left.moves);
    if (left.moves === null) say("Under these rules the goal cannot be reached from here.", "warning");
    if (left.moves !== "0" || !fewest?.moves) return;
    const [extra, solved] = [BigInt(this.made) - BigInt(fewest.moves), `Solved in ${counted(this.made, "move")}`];
    const best = fewest.optimality === "presumed" ? "the fewest known" : "the fewest possible";
    say(extra > 0n ? `${solved}, ${extra} more than ${best}.` : `${solved}: ${best}!`, "good");
  }
}

function showGoal(puzzle: Puzzle): void {
  const { names, edges, options } = puzzle;
  const goal = new Board(find("goal"), puzzle);
  goal.show(puzzle.to);
  find("goal").setAttribute("aria-label", names.map((_, peg) => goal.describe(peg)).join(". "));
  const allowed = edges.map(({ from, to }) => `${names[from] ?? ""}\u00a0→\u00a0${names[to] ?? ""}`).join(", ");
  find("allowed").textContent = options.rules === "all" ? "" : `Only these moves are allowed: ${allowed || "none"}.`;
  find("last-key").textContent = String(names.length);
}
