import { expect } from "@playwright/test";
import { OWN_RULES, button, carry, enter, expectFigures, expectStacks, peg, test } from "./fixtures";

test("dragging, tapping and keys each move a disk", async ({ page, open }) => {
  await open("play", { disks: 2 });
  await expectFigures(page, "0", "3", "3");
  await carry(page, 1, 2);
  await page.mouse.up();
  await expectStacks(page, [[2], [1], []]);
  await expect(page.locator("#message")).toHaveText("Moved disk 1 from A to B.");
  await peg(page, 1).click();
  await peg(page, 3).click();
  await expectFigures(page, "2", "3", "1");
  await page.keyboard.type("23");
  await expectStacks(page, [[], [], [2, 1]]);
  await expect(page.locator("#message")).toHaveText("Solved in 3 moves: the fewest possible!");
});

test("an illegal move says why and changes nothing", async ({ page, open }) => {
  await open("play", { disks: 3, rules: "linear", moves: "12", step: 1 });
  for (const [keys, why] of [
    ["12", "Disk 2 cannot go onto the smaller disk 1 on peg B."],
    ["13", "The rules allow no move from peg A to peg C."],
    ["3", "Peg C is empty."],
  ] as const) {
    await page.keyboard.type(keys);
    await expect(page.locator("#message")).toHaveText(why);
  }
  await expectStacks(page, [[3, 2], [1], []]);
  await expectFigures(page, "1", "26", "25");
});

test("undo and redo walk the moves, and a new move ends the redo", async ({ page, open }) => {
  await open("play", { disks: 3, moves: "1312", step: 2 });
  await button(page, "Undo").click();
  await page.keyboard.press("Control+z");
  await expect(button(page, "Undo")).toBeDisabled();
  await button(page, "Redo").click();
  await expectStacks(page, [[3, 2], [], [1]]);
  await page.keyboard.type("32");
  await expect(button(page, "Redo")).toBeDisabled();
  await expectFigures(page, "2", "7", "7");
  await button(page, "Restart").click();
  await expectStacks(page, [[3, 2, 1], [], []]);
});

test("the start and the goal can be arranged or typed", async ({ page, open }) => {
  await open("play", { disks: 3 });
  await button(page, "Arrange the start").click();
  await page.locator("#board .disk", { hasText: "3" }).hover({ force: true });
  await page.mouse.down();
  await peg(page, 2).hover();
  await page.mouse.up();
  await button(page, "Done").click();
  await expect(page.getByLabel("Start", { exact: true })).toHaveValue("BAA");
  await enter(page, "Start", "acc");
  await enter(page, "Goal", "[[2,1],[],[3]]");
  await expectFigures(page, "0", "5", "5");
});

test("the form takes any rules, and explains what it refuses", async ({ page, open }) => {
  await open("play", { disks: 3 });
  await page.getByLabel("Rules").selectOption("cyclic");
  await expectFigures(page, "0", "21", "21");
  await page.getByLabel("Rules").selectOption("custom");
  await enter(page, OWN_RULES, "AB,BA");
  await expectFigures(page, "0", "no solution", "no solution");
  await enter(page, "Disks", "65");
  await expect(page.locator("#puzzle-remark")).toContainText("from 0 to 64");
  await button(page, "More pegs").click();
  await expect(page.locator("#puzzle-remark")).toBeEmpty();
  await expectStacks(page, [[3, 2, 1], [], [], []]);
});

test("several hints can be told apart", async ({ page, open }) => {
  await open("play", { disks: 6, pegs: 4 });
  await button(page, "Hint").click();
  await expect(page.locator("#message")).toHaveText("Hint: move disk 1 from A to B, C or D.");
  const arrows = await page.locator(".arrow").evaluateAll((arrows) =>
    arrows.map((arrow) => {
      const { left, top } = arrow.getBoundingClientRect();
      return { left, top, colour: getComputedStyle(arrow).borderTopColor };
    }),
  );
  for (const trait of ["left", "top", "colour"] as const) expect(new Set(arrows.map((one) => one[trait])).size).toBe(3);
});

test("a number in the goal counts the pegs, and does not rename them", async ({ page, open }) => {
  await open("check", { disks: 2, answer: "[[1,0,2],[2,0,1],[1,2,1]]" });
  await enter(page, "Goal", "2");
  await expect(page.locator("#puzzle-remark")).toContainText("2 is B");
  await expect(page.locator("#board .peg")).toHaveText(["A", "B", "C"]);
  await expect(page.locator("#report h3")).toHaveText("optimal");
});

test("no refusal names a flag, or a limit that is not the page's", async ({ page, open }) => {
  await open("play", { disks: 3, rules: "AB,BC" });
  for (const [label, ...texts] of [
    ["Disks", "1e30", "1..4", "many"],
    ["Pegs", "2", "300"],
    ["Start", "AXB", "Z", "D", "tower", "9", "03", "[[1],[2]]", "[[1],[1],[]]"],
    ["Goal", "A".repeat(65) + "B"],
    ["Peg names", "Left", "a,,c"],
    [OWN_RULES, "AZ", "round"],
  ] as const) {
    for (const text of texts) {
      await enter(page, label, text);
      await expect(page.getByLabel(label, { exact: true })).toHaveAttribute("aria-invalid", "true");
      await expect(page.locator("#puzzle-remark"), text).not.toContainText(/--|`|255|2\^64|\b2\d pegs|million/);
    }
  }
});
