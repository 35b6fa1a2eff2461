import { expect, type Page } from "@playwright/test";
import { button, carry, enter, expectFigures, expectStacks, test } from "./fixtures";

async function expectFreshBoard(page: Page): Promise<void> {
  // Long enough for a stray timer or answer to show itself.
  await page.waitForTimeout(300);
  await expectStacks(page, [[2, 1], [], []]);
  await expectFigures(page, "0", "3", "3");
  await expect(page.locator(".held, .over, .arrow")).toHaveCount(0);
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
}

test("changing the puzzle under a held disk leaves nothing behind", async ({ page, open }) => {
  await open("play", { disks: 5 });
  await carry(page, 1, 2);
  await expect(page.locator(".held")).toHaveCount(1);
  await enter(page, "Disks", "2");
  await page.mouse.up();
  await expectFreshBoard(page);
});

test("changing the puzzle while 64 disks play leaves nothing behind", async ({ page, open }) => {
  await open("watch", { disks: 64 });
  await page.getByLabel("Speed").selectOption("minute");
  await button(page, "Play").click();
  await expect(page.locator("#made")).toHaveText(/^[\d,]{20,}$/);
  await enter(page, "Disks", "2");
  await expectFreshBoard(page);
  await expect(button(page, "Play")).toBeVisible();
});
