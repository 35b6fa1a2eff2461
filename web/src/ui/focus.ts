/** Who gets a key or a press: the control that has the focus, or the page. */

const TEXT_FIELDS = "input:not([type=range]), textarea";

/** Whether the focus is where a click left it, rather than where the keyboard took it. */
let clicked = false;

export function setUpFocus(): void {
  const press = ({ target }: PointerEvent) => {
    clicked = true;
    // A field takes effect as it loses the focus. That must come before the press, which is meant for the result.
    if (target instanceof Element && target.closest("button, #board, #timeline")) leaveField();
  };
  const key = ({ key }: KeyboardEvent) => {
    if (key === "Tab") clicked = false;
    else if (key === "Enter" && clicked) leaveField();
  };
  addEventListener("pointerdown", press, { capture: true });
  addEventListener("keydown", key, { capture: true });
}

function leaveField(): void {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
}

/** Acts on keys, such as `h` or `Control+z`, until the signal aborts. */
export function onKeys(actions: Record<string, () => void>, signal: AbortSignal): void {
  const press = (event: KeyboardEvent) => {
    const typed = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const command = event.ctrlKey || event.metaKey;
    const action = actions[command ? `Control+${event.shiftKey ? "Shift+" : ""}${typed}` : typed];
    if (!action || event.altKey || belongsToFocus(event)) return;
    event.preventDefault();
    event.stopPropagation();
    if (clicked && event.target instanceof HTMLElement) event.target.blur();
    action();
  };
  document.addEventListener("keydown", press, { capture: true, signal });
}

/** A text field keeps its keys. Another control keeps those that work it, if the keyboard chose that control. */
function belongsToFocus({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element) || key === "Escape") return false;
  if (target.matches(TEXT_FIELDS)) return true;
  if (clicked) return false;
  if (key === " ") return target.matches("select, button:not([role=tab])");
  return target.matches(key.length === 1 ? "select" : "select, ol, [role=tab]");
}
