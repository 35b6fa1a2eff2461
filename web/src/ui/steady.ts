/** Keeps the control in use at its place on the screen, by scrolling, while things above it grow or shrink. */

interface Anchor {
  element: Element;
  /** From the top of the screen. */
  onScreen: number;
  /** From the top of the page. */
  onPage: number;
}

let anchor: Anchor | undefined;

export function setUpSteadiness(): void {
  // The board's parts are replaced with the puzzle, and its frame is not.
  const choose = ({ target }: Event) => target instanceof Element && hold(target.closest("#board") ?? target);
  addEventListener("pointerdown", choose, { capture: true });
  addEventListener("keydown", choose, { capture: true });
  addEventListener("scroll", settle);
  new ResizeObserver(settle).observe(document.body);
}

/** Scrolls to an element on purpose. */
export function reveal(element: Element): void {
  anchor = undefined;
  element.scrollIntoView({ block: "nearest" });
}

function hold(element: Element): void {
  const { top, height } = element.getBoundingClientRect();
  anchor = height > 0 ? { element, onScreen: top, onPage: top + scrollY } : undefined;
}

function settle(): void {
  if (!anchor) return;
  const { element, onScreen, onPage } = anchor;
  const { top, height } = element.getBoundingClientRect();
  const wasSeen = height > 0 && onScreen > -height && onScreen < innerHeight;
  if (wasSeen && Math.abs(top + scrollY - onPage) > 1) scrollBy(0, top - onScreen);
  hold(element);
}
