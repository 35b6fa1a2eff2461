import type { Distances } from "../engine/distances";
import type { Options, Puzzle } from "../engine/types";
import type { Place } from "../state/link";
import type { Searches } from "../ui/searches";

/**
 * One stay in one mode with one puzzle. A mode ties every listener, timer and search to the signal,
 * which aborts when either changes, so nothing of a visit outlives it.
 */
export interface Visit {
  puzzle: Puzzle;
  /** Where to begin. */
  place: Place;
  signal: AbortSignal;
  searches: Searches;
  distances: Distances;
  /** Keeps the link and the history up to date. */
  moved: (place: Place) => void;
  /** Changes the puzzle, which ends the visit. */
  adopt: (options: Options) => void;
}
