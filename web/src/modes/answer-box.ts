/** The box that holds an answer. It marks lines, notices one paste on top of another, and never loses a text. */

import type { Place } from "../state/link";
import { find, make, onPress, setEnabled } from "../ui/dom";

/** A browser's text box stalls on much more than this. */
export const MOST_LETTERS = 1_000_000;

interface Owner {
  /** The text has changed: to a `whole` answer, or by typing. */
  changed: (whole: boolean) => void;
  refusedPaste: () => void;
}

/** The first and the last, from 1. */
type Lines = [number, number];

export class AnswerBox {
  /** The last paste, if it joined text that was already there. */
  joined: string | undefined;
  private readonly box = find("answer", HTMLTextAreaElement);
  /** A copy of the text that lies behind the box, since a text box can mark nothing. */
  private readonly backdrop = find("answer-marks");
  private putAway: string | undefined;
  private isExample: boolean;

  constructor(
    place: Place,
    private readonly owner: Owner,
    signal: AbortSignal,
  ) {
    this.box.value = place.answer ?? "";
    this.putAway = place.putAway;
    this.isExample = place.isExample ?? false;
    let joining: string | undefined;
    const paste = (event: ClipboardEvent) => {
      const { value, selectionStart, selectionEnd } = this.box;
      const text = event.clipboardData?.getData("text") ?? "";
      const kept = value.slice(0, selectionStart) + value.slice(selectionEnd);
      joining = kept.trim() && text.trim() ? text : undefined;
      if (kept.length + text.length <= MOST_LETTERS) return;
      event.preventDefault();
      owner.refusedPaste();
    };
    const input = (event: Event) => {
      const pasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
      this.joined = pasted ? joining : undefined;
      this.isExample = false;
      this.showButtons();
      owner.changed(pasted);
    };
    const clear = () => {
      this.replace("");
      this.box.focus();
    };
    this.box.addEventListener("paste", paste, { signal });
    this.box.addEventListener("input", input, { signal });
    this.box.addEventListener("scroll", () => (this.backdrop.scrollTop = this.box.scrollTop), { signal });
    onPress("clear", clear, signal);
    onPress("bring-back", () => this.replace(this.putAway ?? ""), signal);
    this.showButtons();
  }

  get text(): string {
    return this.box.value;
  }

  get place(): Place {
    return { answer: this.text, putAway: this.putAway, isExample: this.isExample };
  }

  /** Puts another text in the box. The user's own can be brought back. */
  replace(text: string, isExample = false): void {
    if (this.text.trim() && !this.isExample) this.putAway = this.text;
    else if (text === this.putAway) this.putAway = undefined;
    this.box.value = text;
    this.isExample = isExample;
    this.joined = undefined;
    this.showButtons();
    this.owner.changed(true);
  }

  /** Marks the lines that were judged and the one at fault, and scrolls to the more telling. */
  mark(judged: Lines | null, faulty: number | null): void {
    this.backdrop.replaceChildren();
    if (!judged && faulty === null) return;
    const lines = this.text.split("\n");
    const [first, last] = judged ?? [1, 0];
    const cuts = new Set([1, first, last + 1, ...(faulty === null ? [] : [faulty, faulty + 1])]);
    const starts = [...cuts].filter((line) => line <= lines.length).sort((one, other) => one - other);
    const blocks = starts.map((start, index) => {
      const text = `${lines.slice(start - 1, (starts[index + 1] ?? Infinity) - 1).join("\n")}\n`;
      if (start === faulty) return make("mark", "faulty", text);
      return make(first <= start && start <= last ? "mark" : "div", "", text);
    });
    this.backdrop.append(...blocks);
    const telling = blocks[starts.indexOf(faulty ?? first)];
    this.box.scrollTop = (telling?.offsetTop ?? 0) - this.box.clientHeight / 2;
    this.backdrop.scrollTop = this.box.scrollTop;
  }

  private showButtons(): void {
    setEnabled("clear", this.text !== "");
    setEnabled("bring-back", this.putAway !== undefined);
  }
}
