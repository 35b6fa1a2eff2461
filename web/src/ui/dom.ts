/** Finding and making elements. Text only ever enters the page as text. */

/** The element of index.html with this id. */
export function find(id: string): HTMLElement;
export function find<Kind extends Element>(id: string, kind: new () => Kind): Kind;
export function find(id: string, kind: new () => Element = HTMLElement): Element {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Sets custom properties, by which the style sheets place things. */
export function setVariables(element: HTMLElement, variables: Record<string, number | string>): void {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, String(value));
}

/** Acts on a button until the signal aborts. */
export function onPress(id: string, action: () => void, signal?: AbortSignal): void {
  const button = find(id);
  const press = () => {
    if (button.getAttribute("aria-disabled") !== "true") action();
  };
  button.addEventListener("click", press, { signal });
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. */
export function setEnabled(id: string, enabled: boolean): void {
  find(id).setAttribute("aria-disabled", String(!enabled));
}
