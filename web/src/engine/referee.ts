/** The engine's instant answers, on the page's own thread. Each throws the engine's words for bad input. */

import { XzReadableStream } from "xz-decompress";
import * as wasm from "../../wasm/benares";
import packed from "../../wasm/benares_bg.wasm.xz?inline";
import { listed, type End, type Field, type Frame, type Options, type Puzzle } from "./types";

/** Starts the engine, and returns its code for workers to start too. */
export async function loadEngine(): Promise<WebAssembly.Module> {
  const bytes = Uint8Array.from(atob(packed.slice(packed.indexOf(",") + 1)), (letter) => letter.charCodeAt(0));
  const unpacked = new XzReadableStream(new Blob([bytes]).stream());
  const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  await wasm.default({ module_or_path: module });
  return module;
}

/** The puzzle that some options describe. */
export function describe(options: Partial<Options>): Puzzle {
  return JSON.parse(wasm.describe(listed(options))) as Puzzle;
}

/** The puzzle with one option changed, and as much of the rest kept as still fits. */
export function edit(puzzle: Puzzle, field: Field, value: string): Puzzle {
  return JSON.parse(wasm.edit(listed(puzzle.options), field, value)) as Puzzle;
}

/** The puzzle with its start or goal changed to a peg for each disk, from the smallest. */
export function arrange(puzzle: Puzzle, end: End, pegs: number[]): Puzzle {
  return JSON.parse(wasm.arrange(listed(puzzle.options), end === "to", Uint8Array.from(pegs))) as Puzzle;
}

/** Where some moves lead from the start. A move is two pegs. */
export function walk(puzzle: Puzzle, moves: number[]): Frame {
  return JSON.parse(wasm.walk(listed(puzzle.options), Uint8Array.from(moves))) as Frame;
}

/** The moves of a game on one puzzle that can still be made on another, and how many of them stand made. */
export function carry(from: Options, to: Puzzle, moves: number[], made: number): { moves: number[]; step: string } {
  const carried = wasm.carry(listed(from), listed(to.options), Uint8Array.from(moves), made);
  return JSON.parse(carried) as { moves: number[]; step: string };
}

/** A step up to the `last`, as people write it: `1,000`, `2^63`, `1e18`. */
export function parseStep(text: string, last: bigint): bigint {
  const step = wasm.parse_step(text, String(last));
  if (step === undefined) throw new Error(`the last step is ${last.toLocaleString("en")}`);
  return BigInt(step);
}
