/** Arrows over the pegs, for hints or a faulty move. */

import type { Hop } from "../engine/types";
import { make, setVariables } from "../ui/dom";

/** So that several can be told apart, each has its own height and colour, and its own spot above a shared peg. */
export function drawArrows(hops: Hop[]): HTMLElement[] {
  const span = ({ from, to }: Hop) => Math.abs(to - from);
  const lowestFirst = hops.toSorted((one, other) => span(one) - span(other));

  /** Where an arrow meets a peg, in columns from the left. In this order, arrows that share a peg do not cross. */
  const spot = (hop: Hop, peg: number) => {
    const order = (one: Hop) => (one.from + one.to < 2 * peg ? -1 : 1) / (lowestFirst.indexOf(one) + 1);
    const sharing = hops.filter(({ from, to }) => from === peg || to === peg);
    sharing.sort((one, other) => order(one) - order(other));
    const gap = Math.min(0.14, 0.8 / sharing.length);
    return peg + 0.5 + (sharing.indexOf(hop) - (sharing.length - 1) / 2) * gap;
  };

  return hops.map((hop, index) => {
    const arrow = make("div", hop.to < hop.from ? "arrow leftward" : "arrow");
    const [from, to] = [spot(hop, hop.from), spot(hop, hop.to)];
    const height = (lowestFirst.indexOf(hop) + 1) / hops.length;
    setVariables(arrow, { middle: (from + to) / 2, span: Math.abs(to - from), height });
    arrow.dataset.choice = String(index);
    return arrow;
  });
}
