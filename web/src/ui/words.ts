/** Numbers and messages as people read them. */

import type { Move } from "../engine/types";

export function grouped(count: bigint | number | string): string {
  return BigInt(count).toLocaleString("en");
}

export function counted(count: bigint | number | string, noun: string): string {
  return `${grouped(count)} ${noun}${BigInt(count) === 1n ? "" : "s"}`;
}

/** The engine's words, or an error's, as a sentence. */
export function sentence(words: unknown): string {
  const text = words instanceof Error ? words.message : String(words);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

/** A move that has been made. */
export function moved({ disk, from, to }: Move, names: string[]): string {
  return `Moved disk ${disk} from ${names[from] ?? ""} to ${names[to] ?? ""}.`;
}

const SPANS = [
  ["year", 31_557_600],
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
] as const;

/** Roughly so many seconds: `4 minutes`, `585 billion years`. */
export function duration(seconds: number): string {
  const [unit, size] = SPANS.find(([, size]) => seconds >= 2 * size) ?? ["second", 1];
  const amount = Math.max(1, Math.round(seconds / size));
  if (amount < 1e6) return counted(amount, unit);
  const notation = amount < 1e15 ? "compact" : "scientific";
  const rough = amount.toLocaleString("en", { notation, compactDisplay: "long", maximumSignificantDigits: 3 });
  return `${rough.replace("E", " × 10^")} ${unit}s`;
}
