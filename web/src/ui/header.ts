/** The top of the page: the tabs, the link and the theme, and the notice beneath them. */

import { MODES, type Mode } from "../state/link";
import { find, onPress } from "./dom";
import { recall, store } from "./storage";

export function setUpTabs(choose: (mode: Mode) => void): void {
  MODES.forEach((mode, index) => {
    onPress(`tab-${mode}`, () => choose(mode));
    find(`tab-${mode}`).addEventListener("keydown", (event) => {
      const places: Record<string, number> = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
      const place = places[event.key];
      const next = place === undefined ? undefined : MODES.at(place % MODES.length);
      if (!next || event.altKey || event.metaKey) return;
      event.preventDefault();
      find(`tab-${next}`).focus();
      choose(next);
    });
  });
}

/** Marks a tab as chosen, and shows the parts of the page that belong to a view. */
export function showView(tab: Mode, view: Mode | "arrange"): void {
  for (const mode of MODES) {
    find(`tab-${mode}`).setAttribute("aria-selected", String(mode === tab));
    find(`tab-${mode}`).tabIndex = mode === tab ? 0 : -1;
  }
  find("panel").setAttribute("aria-labelledby", `tab-${tab}`);
  document.body.dataset.mode = view;
}

/** Shows a message about the page as a whole, or with none takes it away. */
export function notify(words = ""): void {
  find("notice").hidden = !words;
  find("notice-text").textContent = words;
}

/** Takes a message away, if it is the one on show. */
export function withdraw(words: string): void {
  if (find("notice-text").textContent === words) notify();
}

export function setUpSharing(link: () => string): void {
  onPress("notice-close", () => notify());
  const label = find("share-label");
  const copy = async () => {
    const address = link();
    await navigator.clipboard.writeText(address);
    label.textContent = "Copied";
    setTimeout(() => (label.textContent = "Copy link"), 2000);
  };
  onPress("share", () => {
    copy().catch(() => notify("This browser does not let the page copy. The address bar holds the link."));
  });
}

/** The theme follows the system's, until the user chooses the other. */
export function setUpTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = recall("localStorage", "dark") as boolean | null;
  const isDark = () => chosen ?? system.matches;
  const show = () => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    find("theme").setAttribute("aria-pressed", String(isDark()));
  };
  show();
  system.addEventListener("change", show);
  onPress("theme", () => {
    chosen = isDark() === system.matches ? !system.matches : null;
    store("localStorage", "dark", chosen);
    show();
  });
}
