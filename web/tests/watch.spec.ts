import { expect } from "@playwright/test";
import { button, enter, expectFigures, expectStacks, test } from "./fixtures";

const LENGTH = "18,446,744,073,709,551,615";

test("it steps, plays to the end and pauses", async ({ page, open }) => {
  await open("watch", { disks: 3 });
  await button(page, "Step forward").click();
  await page.keyboard.press("ArrowRight");
  await expectStacks(page, [[3], [2], [1]]);
  await button(page, "Step back").click();
  await expectFigures(page, "1", "7", "6");
  await page.getByLabel("Speed").selectOption("10");
  await button(page, "Play").click();
  await expectStacks(page, [[], [], [3, 2, 1]]);
  await page.getByLabel("Speed").selectOption("0.5");
  await button(page, "Play").click();
  await button(page, "Pause").click();
  await expectFigures(page, "0", "7", "7");
});

test("the timeline seeks anywhere in 64 disks", async ({ page, open }) => {
  await open("watch", { disks: 64 });
  await expectFigures(page, "0", LENGTH, LENGTH);
  await enter(page, "Go to step", "2^63");
  await expect(page.locator("#message")).toHaveText("Move disk 64 from A to C.");
  await expect(page.locator("#bits")).toHaveText(`1${"0".repeat(63)}`);
  await page.getByLabel("Timeline").fill("2000");
  await expect(page.locator("#made")).toHaveText("3,689,348,814,741,910,323");
  await page.getByLabel("Timeline").press("End");
  await expectFigures(page, LENGTH, LENGTH, "0");
  await enter(page, "Go to step", "2^64");
  await expect(page.locator("#message")).toHaveText(`The last step is ${LENGTH}.`);
});

test("each move has its open calls, and on three pegs its bit", async ({ page, open }) => {
  const [tasks, underWay] = [page.locator("#calls b"), page.locator("#calls [aria-current]")];
  await open("watch", { disks: 4, step: 6 });
  await expect(tasks).toHaveText(["Disks 1–4 from A to C", "Disks 1–3 from A to B", "Disks 1–2 from C to B"]);
  await expect(underWay).toHaveText(["1–3 to B", "1–2 to B", "2 to B"]);
  await expect(page.locator("#bits > :nth-last-child(2):is(mark)")).toHaveText("1");

  await open("watch", { disks: 4, pegs: 4, step: 5 });
  await expect(page.locator("#calls li").first().locator("span")).toHaveText(["1 to B", "2–4 to D", "1 to D"]);
  await expect(page.locator("#bits")).toBeHidden();
});

test("the arrow keys step as soon as the tab is clicked", async ({ page, open }) => {
  await open("play", { disks: 3 });
  await page.getByRole("tab", { name: "Watch" }).click();
  await expect(button(page, "Step forward")).toBeEnabled();
  await page.keyboard.press("ArrowRight");
  await expectStacks(page, [[3, 2], [], [1]]);
});
