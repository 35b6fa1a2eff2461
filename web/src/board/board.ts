/** Draws pegs and disks. The style sheet places each disk by its peg, level and size. */

import type { Hop, Position, Puzzle } from "../engine/types";
import { make, setVariables } from "../ui/dom";
import type { Tone } from "../ui/readout";
import { counted } from "../ui/words";
import { drawArrows } from "./arrow";
import { fly } from "./flight";
import { drawKey, drawLabel, fitLabels } from "./labels";

/** With more disks than this, they are too thin to carry numbers. */
const MOST_NUMBERED = 16;

export class Board {
  readonly element = make("div", "board");
  readonly pegs: HTMLElement[];
  stacks: number[][] = [];
  private readonly disks: HTMLElement[];
  private readonly arrows = make("div", "arrows");

  /** Takes the place of whatever the frame held. Pegs are buttons if they can be `played` on. */
  constructor(
    readonly frame: HTMLElement,
    private readonly puzzle: Puzzle,
    played = false,
  ) {
    setVariables(this.element, { pegs: puzzle.names.length, disks: puzzle.disks });
    this.element.classList.toggle("crowded", puzzle.disks > MOST_NUMBERED);
    this.pegs = puzzle.names.map((name, index) => {
      const peg = make(played ? "button" : "div", "peg", drawLabel(name, index));
      if (played) peg.append(make("i", "grip"));
      else peg.role = "img";
      return peg;
    });
    this.disks = puzzle.colours.map((_, index) => this.makeDisk("disk", index + 1));
    this.element.append(...this.pegs, ...this.disks, this.arrows);
    frame.replaceChildren(this.element, drawKey(puzzle.names));
    fitLabels(frame);
  }

  disk(disk: number): HTMLElement {
    const element = this.disks[disk - 1];
    if (!element) throw new Error(`there is no disk ${disk}`);
    return element;
  }

  /** Shows a position. The disk that is `moving` travels there, within `milliseconds`. */
  show({ stacks }: Pick<Position, "stacks">, moving?: number, milliseconds = 260): void {
    const traveller = moving ? this.disk(moving) : undefined;
    const origin = traveller?.getBoundingClientRect();
    this.stacks = stacks;
    this.point([]);
    stacks.forEach((stack, peg) => {
      this.pegs[peg]?.setAttribute("aria-label", this.describe(peg));
      this.pegs[peg]?.style.setProperty("--stacked", String(stack.length));
      stack.forEach((disk, level) => {
        const element = this.disk(disk);
        element.className = disk === moving ? "disk moved" : "disk";
        element.style.translate = "";
        setVariables(element, { peg, level });
      });
    });
    for (const animation of this.element.getAnimations({ subtree: true })) animation.cancel();
    if (traveller && origin) fly(traveller, origin, this.arrows.getBoundingClientRect().bottom, milliseconds);
  }

  /** Raises a disk clear of its peg, until the next position is shown. */
  lift(disk: number): void {
    const element = this.disk(disk);
    const origin = element.getBoundingClientRect();
    for (const animation of element.getAnimations()) animation.cancel();
    element.classList.add("held");
    fly(element, origin, Infinity, 120);
  }

  /** Draws an arrow for each move, in place of any before. */
  point(hops: Hop[], tone: Tone = "plain"): void {
    this.arrows.dataset.tone = tone;
    this.arrows.replaceChildren(...drawArrows(hops));
  }

  /** Outlines where the disks of another position would lie. */
  outline({ stacks }: Position): void {
    stacks.forEach((stack, peg) => {
      stack.forEach((disk, level) => {
        const ghost = this.makeDisk("disk ghost", disk);
        setVariables(ghost, { peg, level });
        this.disks[0]?.before(ghost);
      });
    });
  }

  /** A peg and its disks in words. */
  describe(peg: number): string {
    const [name, stack] = [this.puzzle.names[peg] ?? "", this.stacks[peg] ?? []];
    const top = stack.at(-1);
    if (top === undefined) return `Peg ${name}: empty`;
    if (stack.length > 8) return `Peg ${name}: ${counted(stack.length, "disk")}, with disk ${top} on top`;
    return `Peg ${name}: ${stack.length > 1 ? `from the top, disks` : "disk"} ${stack.toReversed().join(", ")}`;
  }

  private makeDisk(className: string, disk: number): HTMLElement {
    const { disks, colours } = this.puzzle;
    const element = make("div", className, make("span", "", String(disk)));
    const narrowest = disks > 12 ? 0.16 : 0.3;
    const size = narrowest + ((0.94 - narrowest) * (disk - 1)) / (Math.max(disks, 4) - 1);
    setVariables(element, { size, colour: colours[disk - 1] ?? "" });
    element.setAttribute("aria-hidden", "true");
    return element;
  }
}
