/** Arrange: sets the start or the goal by moving disks freely on the board. */

import { Board } from "../board/board";
import { Hand, type Holding } from "../board/hand";
import { arrange } from "../engine/referee";
import type { End, Puzzle } from "../engine/types";
import { find, onPress } from "../ui/dom";
import { say } from "../ui/readout";
import { reveal } from "../ui/steady";

export function startArranging(puzzle: Puzzle, end: End, changed: (puzzle: Puzzle) => void, signal: AbortSignal): void {
  const name = end === "from" ? "start" : "goal";
  const board = new Board(find("board"), puzzle, true);
  const set = (pegOf: (disk: number) => number, moving?: number) => {
    const pegs = Array.from({ length: puzzle.disks }, (_, index) => pegOf(index + 1));
    const arranged = arrange(puzzle, end, pegs);
    hand.release();
    board.show(arranged[end], moving);
    say(moving ? `${board.describe(pegOf(moving))}.` : "Shuffled.");
    changed(arranged);
  };
  const drop = (held: Holding, to: number) => {
    set((disk) => (disk === held.disk ? to : board.stacks.findIndex((stack) => stack.includes(disk))), held.disk);
  };
  const hand = new Hand(board, { reachesUnder: true, drop, missed: () => say("That peg is empty.") }, signal);
  onPress("shuffle", () => set(() => Math.floor(Math.random() * puzzle.names.length)), signal);

  board.show(puzzle[end]);
  find("arrange-title").textContent = `Arrange the ${name}`;
  say(`Arrange the ${name}: any disk may go to any peg.`);
  board.pegs[0]?.focus({ preventScroll: true });
  reveal(find("panel"));
}
