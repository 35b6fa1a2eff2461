/** Why this move: the open calls of the recursion, and the step number in binary. */

import type { Call, Explained } from "../engine/types";
import { find, make, setVariables } from "../ui/dom";
import { counted, grouped } from "../ui/words";

/** States the length of the solution as the sum of its `parts`, if it has any. */
export function showSum(parts: string[]): void {
  const total = parts.reduce((sum, part) => sum + BigInt(part), 0n);
  find("sum").hidden = parts.length < 2;
  find("sum").textContent = `In all, ${parts.map(grouped).join(" + ")} = ${counted(total, "move")}.`;
}

export function showReasons(step: Explained | undefined): void {
  const calls = step?.calls ?? [];
  const list = find("calls");
  list.hidden = calls.length === 0;
  list.replaceChildren(...calls.map(drawCall));
  find("calls-note").textContent = noteOnCalls(step);
  showBits(step?.bits ?? null, step?.frame.move?.disk);
  list.scrollTop = list.scrollHeight;
}

function noteOnCalls(step: Explained | undefined): string {
  if (!step) return "";
  if (!step.frame.move) return "Press play, or step forward, to see the reason for each move.";
  if (step.calls.length === 0) return "No recursion is open here. This move leads one step nearer to the goal.";
  return "To move a tower, park its top disks, move the rest, and bring the top disks over. Each line is such a task, within the one above it.";
}

function drawCall({ task, parts, part }: Call): HTMLElement {
  const chips = parts.map((words, index) => {
    const chip = make("span", index < part ? "done" : "", words);
    if (index === part) chip.setAttribute("aria-current", "step");
    return chip;
  });
  return make("li", "", make("b", "", task), make("div", "parts", ...chips));
}

function showBits(bits: string | null, disk: number | undefined): void {
  find("binary").hidden = bits === null;
  if (bits === null) return;
  const cells = Array.from(bits, (bit, index) => {
    return make(bits.length - index === disk ? "mark" : "span", bit === "1" ? "one" : "", bit);
  });
  const row = find("bits");
  row.classList.toggle("many", bits.length > 16);
  setVariables(row, { "first-column": 16 - ((bits.length - 1) % 16) });
  row.setAttribute("aria-label", `The step in binary: ${bits}`);
  row.replaceChildren(...cells);
  find("bits-note").textContent = disk
    ? `The step in binary. Its lowest 1 is in place ${disk} from the right, so disk ${disk} moves.`
    : "The step in binary. Its lowest 1 picks the disk that moves.";
}
