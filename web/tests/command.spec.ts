/** The page and the command give the same answers, in the same words. */

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";
import { button, enter, expectStacks, hinted, test } from "./fixtures";

const COMMAND = process.env.BENARES ?? fileURLToPath(new URL("../../target/debug/benares", import.meta.url));

type Options = Record<string, string | number>;

interface Report {
  optimal: string;
  remaining: string;
  first_waste: number | null;
  repairs: string[];
}

function benares(words: string[], options: Options, input = ""): { stdout: string; stderr: string } {
  const flags = Object.entries(options).map(([name, value]) => `--${name.replace("_", "-")}=${value}`);
  const { stdout, stderr, error } = spawnSync(COMMAND, [...words, ...flags], { input, encoding: "utf8" });
  if (error) throw error;
  return { stdout, stderr };
}

const PUZZLES: Options[] = [
  { disks: 64 },
  { disks: 30, pegs: 6 },
  { from: "ACCBA", to: "CAABB", rules: "cyclic" },
  { from: "ABCDABC", to: "DCBADCA", pegs: 4, rules: "linear" },
  { disks: 4, peg_names: "Left,Middle peg,Right", to: "Middle peg" },
];

for (const puzzle of PUZZLES) {
  test(`count, hint and at agree on ${JSON.stringify(puzzle)}`, async ({ page, open }) => {
    const count = JSON.parse(benares(["count", "--json"], puzzle).stdout) as { moves: string; optimality: string };
    await open("play", puzzle);
    await expect(page.locator("#fewest")).toHaveText(BigInt(count.moves).toLocaleString("en"));
    await expect(page.locator("#optimality")).toHaveText(count.optimality);

    const hints = benares(["hint"], puzzle).stdout.trim().split("\n").slice(0, -1);
    await button(page, "Hint").click();
    expect((await hinted(page)).sort()).toEqual(hints.sort());

    const step = String((BigInt(count.moves) * 5n) / 7n);
    const { stacks } = JSON.parse(benares(["at", step, "--json"], puzzle).stdout) as { stacks: number[][] };
    await page.getByRole("tab", { name: "Watch" }).click();
    await enter(page, "Go to step", step);
    const made = benares(["at", step], puzzle).stdout.replace(/^Move (.*)\t.*\n/, "Moved $1.");
    await expect(page.locator("#message")).toHaveText(made);
    await expectStacks(page, stacks);
  });
}

test("reports agree", async ({ page, open }) => {
  for (const [puzzle, answer] of [
    [{ disks: 6, pegs: 4 }, benares(["solve", "--format=list"], { disks: 6, pegs: 4 }).stdout],
    [{ disks: 2 }, "<think>A->C</think>\n**1.** Move disk1 from Peg1 to Peg2.\n**2.** Move disk2 from Peg1 to Peg2."],
    [{ disks: 3, rules: "linear" }, "A->B, B->A, A->B"],
    [{ disks: 1 }, "A B\nB C"],
    [{ disks: 3 }, "I cannot solve this."],
  ] as const) {
    await open("check", { ...puzzle, answer, step: 99 });
    const [verdict, grounds] = benares(["check"], puzzle, answer).stdout.split(/: (.*)/);
    await expect(page.locator("#report h3")).toHaveText(verdict ?? "");
    await expect(page.locator("#report p").first()).toContainText(grounds ?? "", { ignoreCase: true });
    const report = JSON.parse(benares(["check", "--json"], puzzle, answer).stdout) as Report;
    await expect(page.locator("#report li")).toHaveText(report.repairs);
    await expect(page.locator("#fewest, #left")).toHaveText([report.optimal, report.remaining]);
    await expect(page.locator("#to-waste:visible")).toHaveText(
      report.first_waste ? [`First wasted move: ${report.first_waste}`] : [],
    );
  }
});
