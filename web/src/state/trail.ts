/**
 * Keeps work in the browser's history, so that it survives a reload and Back restores the puzzle before.
 *
 * Each entry of the history has the link as its address and the whole work as its state. Browsers limit how often
 * those may be written, so the newest work waits in memory, and in the tab's storage if the page goes away first.
 */

import { recall, store } from "../ui/storage";
import { writeLink } from "./link";
import type { Work } from "./work";

const WRITE_EVERY_MS = 400;

/** Changes with the shape of `Work`. An entry of another shape is opened by its link. */
const SHAPE = 1;

interface Entry {
  shape: number;
  id: number;
  work: Work;
}

/** The id of the entry at which the tab stood, if this page is a reload of it. */
function reloadedId(): number | null {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload" ? (recall("sessionStorage", "entry") as number | null) : null;
}

export class Trail {
  private id = reloadedId() ?? Math.random();
  private readonly unwritten = new Map(recall("sessionStorage", "unwritten") as [number, Work][] | null);
  private written: { hash: string; work: Work } | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    store("sessionStorage", "unwritten", []);
    addEventListener("pagehide", () => {
      // A reload takes the entry as it was when the reload began, so even the last write may have come too late.
      const late = this.written ? [[this.id, this.written.work]] : [];
      store("sessionStorage", "unwritten", [...late, ...this.unwritten]);
      store("sessionStorage", "entry", this.id);
    });
  }

  /** Takes up the entry at which the browser now stands, and returns its work. A link from elsewhere has none. */
  arrive(): Work | undefined {
    const entry = history.state as Entry | null;
    if (entry?.shape === SHAPE) {
      this.id = entry.id;
      return this.unwritten.get(entry.id) ?? entry.work;
    }
    // A write that comes while a reload is under way makes Chromium drop the entry's state.
    if (!this.written && this.unwritten.has(this.id)) return this.unwritten.get(this.id);
    // Enter in the address bar opens the page's own link again, with no state.
    const same = this.written?.hash === location.hash ? (this.unwritten.get(this.id) ?? this.written.work) : undefined;
    this.id = Math.random();
    return same;
  }

  /** Makes this the work of the present entry. */
  keep(work: Work): void {
    this.unwritten.set(this.id, work);
    this.timer ??= setTimeout(() => this.write(), WRITE_EVERY_MS);
  }

  /** Begins a new entry, from which Back returns to the present one. */
  push(work: Work): void {
    this.write();
    this.id = Math.random();
    this.keep(work);
    this.write("pushState");
  }

  /** Brings the address up to date. */
  write(how: "replaceState" | "pushState" = "replaceState"): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const work = this.unwritten.get(this.id);
    if (!work) return;
    const link = writeLink({ options: work.options, mode: work.mode, place: work.places[work.mode] ?? {} });
    try {
      history[how]({ shape: SHAPE, id: this.id, work } satisfies Entry, "", link);
    } catch {
      // Some browsers throw once their limit is reached.
      this.keep(work);
      return;
    }
    this.unwritten.delete(this.id);
    this.written = { hash: location.hash, work };
  }
}
