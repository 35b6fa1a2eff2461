/** Picks disks up and puts them down: by dragging, by tapping two pegs, or by their number keys. */

import { onKeys } from "../ui/focus";
import { say } from "../ui/readout";
import type { Board } from "./board";

/** A pointer that travels less than this has tapped. */
const DRAG_PIXELS = 16;

export interface Holding {
  disk: number;
  from: number;
}

interface Handler {
  /** Whether a drag may take a disk from within a stack. */
  reachesUnder: boolean;
  /** Must show a position on the board, which is what lets go of the disk. */
  drop: (held: Holding, to: number) => void;
  /** Someone reached for a peg with no disk. */
  missed: (peg: number) => void;
}

export class Hand {
  private held: Holding | undefined;
  private drag: AbortController | undefined;
  /** Whether a pointer has already done what its click would do. Keys and screen readers send only the click. */
  private pointed = false;

  constructor(
    private readonly board: Board,
    private readonly handler: Handler,
    signal: AbortSignal,
  ) {
    const keys: Record<string, () => void> = { Escape: () => this.putBack() };
    board.pegs.forEach((button, peg) => {
      keys[peg + 1] = () => this.tap(peg);
      const click = ({ detail }: MouseEvent) => {
        if (!this.pointed || detail === 0) this.tap(peg);
        this.pointed = false;
      };
      button.addEventListener("click", click, { signal });
    });
    // The frame hears even the press that brought this board about, by ending an edit in the form.
    board.frame.addEventListener("pointerdown", (event) => this.press(event), { signal });
    onKeys(keys, signal);
    signal.addEventListener("abort", () => this.release());
  }

  /** Forgets the disk in hand. The caller is about to show a position. */
  release(): void {
    this.drag?.abort();
    this.held = undefined;
    for (const peg of this.board.pegs) peg.classList.remove("over");
  }

  putBack(): void {
    const disk = this.held?.disk;
    if (disk === undefined) return;
    this.release();
    this.board.show(this.board, disk, 160);
    say(`Disk ${disk} is back where it was.`);
  }

  private tap(peg: number): void {
    const top = this.board.stacks[peg]?.at(-1);
    if (this.held) this.dropOn(peg);
    else if (top === undefined) this.handler.missed(peg);
    else this.take({ disk: top, from: peg });
  }

  private take(holding: Holding): void {
    this.held = holding;
    this.board.lift(holding.disk);
    say(`Holding disk ${holding.disk}. Choose a peg for it.`);
  }

  private dropOn(peg: number | undefined): void {
    const held = this.held;
    if (!held || peg === undefined || peg === held.from) {
      this.putBack();
      return;
    }
    this.release();
    this.handler.drop(held, peg);
  }

  private press(start: PointerEvent): void {
    const from = this.pegAt(start);
    if (!start.isPrimary || start.button !== 0 || from === undefined) return;
    this.pointed = true;
    this.drag?.abort();
    const { signal } = (this.drag = new AbortController());
    const disk = this.held && this.held.from !== from ? undefined : this.diskAt(from, start.clientY);
    // A finger that is not on a stack scrolls the page by going up or down.
    const scrolls =
      start.pointerType !== "mouse" && !(start.target instanceof Element && start.target.closest(".grip"));
    let dragged = false;

    const move = (event: PointerEvent) => {
      if (!event.isPrimary) return;
      const [x, y] = [event.clientX - start.clientX, scrolls ? 0 : event.clientY - start.clientY];
      dragged ||= Math.hypot(x, y) >= DRAG_PIXELS;
      if (!dragged || disk === undefined) return;
      if (!this.held) this.take({ disk, from });
      this.carry(event);
    };
    const end = (event: PointerEvent) => {
      if (!event.isPrimary) return;
      this.drag?.abort();
      const over = event.type === "pointerup" ? this.pegAt(event) : undefined;
      if (dragged && disk !== undefined) this.dropOn(over);
      else if (dragged ? over === from : event.type === "pointerup") this.tap(from);
    };
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", end, { signal });
    addEventListener("pointercancel", end, { signal });
  }

  /** Keeps the held disk under the pointer, and within the board. */
  private carry(event: PointerEvent): void {
    if (!this.held) return;
    const element = this.board.disk(this.held.disk);
    for (const animation of element.getAnimations()) animation.cancel();
    element.style.translate = "";
    const [disk, board] = [element.getBoundingClientRect(), this.board.element.getBoundingClientRect()];
    const left = Math.min(Math.max(event.clientX - disk.width / 2, board.left), board.right - disk.width);
    const top = Math.min(Math.max(event.clientY - disk.height / 2, board.top), board.bottom - disk.height);
    element.style.translate = `${left - disk.left}px ${top - disk.top}px`;
    const over = this.pegAt(event);
    this.board.pegs.forEach((peg, index) => peg.classList.toggle("over", index === over));
  }

  private diskAt(peg: number, y: number): number | undefined {
    const stack = this.board.stacks[peg] ?? [];
    const under = stack.find((disk) => this.board.disk(disk).getBoundingClientRect().top <= y);
    return (this.handler.reachesUnder ? under : undefined) ?? stack.at(-1);
  }

  private pegAt({ clientX }: PointerEvent): number | undefined {
    const boxes = this.board.pegs.map((peg) => peg.getBoundingClientRect());
    const peg = boxes.findIndex(({ left, right }) => left <= clientX && clientX <= right);
    return peg < 0 ? undefined : peg;
  }
}
