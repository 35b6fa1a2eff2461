/** The form that edits the puzzle. The engine reads every field, and words every refusal. */

import { FIELDS, type End, type Field, type Hop, type Puzzle } from "../engine/types";
import { find, onPress } from "./dom";
import type { Tone } from "./readout";
import { sentence } from "./words";

interface Owner {
  puzzle: () => Puzzle;
  /** Returns what was assumed in reading the value, or throws why it is refused. */
  edit: (field: Field, value: string) => string[];
  arrange: (end: End) => void;
}

const input = (field: Field) => find(field, HTMLInputElement);

export function setUpForm(owner: Owner): void {
  const apply = (field: Field, value: string) => {
    try {
      showRemark(owner.edit(field, value).map(sentence).join(" "), field);
    } catch (error) {
      showRemark(sentence(error), field, "bad");
    }
  };

  find("puzzle").addEventListener("submit", (event) => event.preventDefault());
  for (const field of FIELDS) input(field).addEventListener("change", () => apply(field, input(field).value));
  for (const field of ["disks", "pegs"] as const) {
    const add = (more: number) => apply(field, String(Math.max(0, Number(owner.puzzle().options[field]) + more)));
    onPress(`fewer-${field}`, () => add(-1));
    onPress(`more-${field}`, () => add(1));
  }
  for (const end of ["from", "to"] as const) onPress(`arrange-${end}`, () => owner.arrange(end));

  // "Your own…" opens with the user's last own rules, or else with the present ones spelled out.
  const kind = find("rule-kind", HTMLSelectElement);
  let own: Hop[] | undefined;
  kind.addEventListener("change", () => {
    const { edges, names } = owner.puzzle();
    if (!find("custom-rules").hidden) own = edges;
    const fitting = (own ?? edges).filter(({ from, to }) => Math.max(from, to) < names.length);
    const spelled = fitting.map(({ from, to }) => `:${from + 1}>:${to + 1}`).join() || "none";
    apply("rules", kind.value === "custom" ? spelled : kind.value);
  });
}

export function fillForm({ options, names, notes }: Puzzle): void {
  for (const field of FIELDS) input(field).value = options[field];
  input("peg_names").placeholder = names.join(",");
  const kind = find("rule-kind", HTMLSelectElement);
  const named = [...kind.options].some(({ value }) => value === options.rules);
  kind.value = named ? options.rules : "custom";
  find("custom-rules").hidden = named;
  showRemark(notes.map(sentence).join(" "), "peg_names");
}

/** Shows words right beneath the field that they are about. */
function showRemark(words: string, at: Field, tone: Tone = "plain"): void {
  const remark = find("puzzle-remark");
  input(at).closest(".field")?.after(remark);
  remark.textContent = words;
  remark.dataset.tone = tone;
  for (const field of FIELDS) input(field).setAttribute("aria-invalid", String(field === at && tone === "bad"));
}
