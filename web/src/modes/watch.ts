/** Watch: a shortest solution at any step, with the reason for its move. */

import { Board } from "../board/board";
import type { Ask } from "../engine/solver";
import { find } from "../ui/dom";
import { notify } from "../ui/header";
import { UNKNOWN, resetReadout, say, showFewest, showFigure } from "../ui/readout";
import { grouped, moved } from "../ui/words";
import { showReasons, showSum } from "./reasons";
import { Transport } from "./transport";
import type { Visit } from "./visit";

export function startWatching(visit: Visit): void {
  const { puzzle, place, signal, searches, distances } = visit;
  const board = new Board(find("board"), puzzle);
  const transport = new Transport(signal);
  board.show(puzzle.from);
  resetReadout("Step");
  showReasons(undefined);
  showSum([]);

  const solve = async (ask: Ask) => {
    transport.expect();
    const fewest = await ask("solve");
    distances.learn(puzzle.from, fewest);
    showFewest(fewest);
    showSum(fewest.parts);
    if (fewest.moves === null) {
      transport.clear();
      showFigure("left", null);
      say("Under these rules the goal cannot be reached.", "warning");
      return;
    }
    const length = BigInt(fewest.moves);
    const draw = async (step: bigint, milliseconds: number) => {
      const explained = await searches.ask("explain", String(step));
      const { frame } = explained;
      board.show(frame, frame.move?.disk, milliseconds);
      showFigure("made", step);
      showFigure("left", length - step);
      showReasons(explained);
      const words = frame.move ? moved(frame.move, puzzle.names) : "The start.";
      say(step === length ? `${words} Solved.` : words, step === length ? "good" : "plain");
      visit.moved({ step: String(step) });
    };
    const step = BigInt(place.step ?? 0);
    if (step > length) notify(`This link's step is past the end. The last step is ${grouped(length)}.`);
    transport.load(length, draw, step);
  };
  searches.run(solve, () => {
    const fewest = distances.known(puzzle.from);
    transport.clear();
    showFewest(fewest ?? UNKNOWN);
    showFigure("left", fewest ? fewest.moves : UNKNOWN);
  });
}
