/** The words of a hint. Each peg that a disk may go to is underlined in the colour of its arrow. */

import type { Move } from "../engine/types";
import { make } from "../ui/dom";

/** `Hint: move disk 1 from A to B or C, or disk 2 from B to C.` Moves of one disk must be next to each other. */
export function wordHint(moves: Move[], names: string[]): HTMLElement {
  const words = make("span", "", "Hint: move ");
  moves.forEach(({ disk, from, to }, index) => {
    const isLastOfDisk = moves[index + 1]?.disk !== disk;
    if (moves[index - 1]?.disk === disk) words.append(isLastOfDisk ? " or " : ", ");
    else words.append(`${index > 0 ? ", or " : ""}disk ${disk} from ${names[from] ?? ""} to `);
    const target = make("b", "choice", names[to] ?? "");
    target.dataset.choice = String(index);
    words.append(target);
  });
  words.append(".");
  return words;
}
