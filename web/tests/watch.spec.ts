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
  await expect(page.locator("#message")).toHaveText("Moved disk 64 from A to C.");
  await expect(page.locator("#bits")).toHaveText(`1${"0".repeat(63)}`);
  await page.getByLabel("Timeline").fill("2000");
  await expect(page.locator("#made")).toHaveText("3,689,348,814,741,910,323");
  await page.getByLabel("Timeline").press("End");
  await expectFigures(page, LENGTH, LENGTH, "0");
  await enter(page, "Go to step", "2^64");
  await expect(page.locator("#step-remark")).toHaveText(`The last step is ${LENGTH}.`);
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

test("the length is stated as a sum", async ({ page, open }) => {
  for (const [puzzle, sum] of [
    [{ disks: 4 }, "7 + 1 + 7 = 15"],
    [{ disks: 4, pegs: 4 }, "1 + 7 + 1 = 9"],
    [{ disks: 3, rules: "linear" }, "8 + 1 + 8 + 1 + 8 = 26"],
  ] as const) {
    await open("watch", puzzle);
    await expect(page.locator("#sum")).toContainText(sum);
  }
});

test("commas in a step may only mark thousands", async ({ page, open }) => {
  await open("watch", { disks: 12 });
  await enter(page, "Go to step", "1,234");
  await expectFigures(page, "1,234", "4,095", "2,861");
  await enter(page, "Go to step", "1,2");
  await expect(page.locator("#step-remark")).toContainText("whole number");
  await expectFigures(page, "1,234", "4,095", "2,861");
});

test("the keys do what the help says after any click", async ({ page, open }) => {
  await open("play", { disks: 20 });
  await page.getByRole("tab", { name: "Watch" }).click();
  const made = async () => Number((await page.locator("#made").innerText()).replaceAll(",", ""));
  for (const id of ["tab-watch", "forward", "first", "theme", "calls", "timeline"]) {
    await page.locator(`#${id}`).click();
    await expect.poll(made).toBe(Number(await page.locator("#step").inputValue()));
    const before = await made();
    await page.keyboard.press("ArrowRight");
    await expect.poll(made, { message: id }).toBe(before + 1);
    await page.locator(`#${id}`).click();
    await page.keyboard.press("Space");
    await expect(button(page, "Pause"), id).toBeVisible();
    await page.keyboard.press("Space");
    await expect(button(page, "Play")).toBeVisible();
  }

  await page.getByRole("tab", { name: "Play" }).click();
  await page.keyboard.type("1");
  await page.getByLabel("Peg names").click();
  await page.keyboard.press("Escape");
  await expect(page.locator("#message")).toHaveText("Disk 1 is back where it was.");
});

test("on the timeline an arrow is one step", async ({ page, open }) => {
  await open("watch", { disks: 20, step: 500 });
  for (const [key, step] of Object.entries({ ArrowRight: "501", ArrowUp: "502", ArrowLeft: "501", ArrowDown: "500" })) {
    await page.getByLabel("Timeline").press(key);
    await expect(page.locator("#made")).toHaveText(step);
  }
});
