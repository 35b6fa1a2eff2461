/** Phones, upright and on their side, with a finger. */

import { expect, type Locator, type Page } from "@playwright/test";
import { HARD, button, enter, expectStacks, peg, test } from "./fixtures";

const SCREENS = [
  { width: 320, height: 568 },
  { width: 390, height: 664 },
  { width: 667, height: 375 },
];

test.use({ hasTouch: true, isMobile: true, viewport: { width: 320, height: 568 } });

async function box(locator: Locator): Promise<DOMRect> {
  return locator.evaluate((element) => element.getBoundingClientRect().toJSON() as DOMRect);
}

type Point = [number, number];

/** Puts a finger on the first point, slides it to the second, and lifts it. */
async function slide(page: Page, [x, y]: Point, [toX, toY]: Point): Promise<void> {
  const screen = await page.context().newCDPSession(page);
  for (let share = 0; share <= 1; share += 0.25) {
    const touchPoints = [{ x: x + share * (toX - x), y: y + share * (toY - y) }];
    await screen.send("Input.dispatchTouchEvent", { type: share ? "touchMove" : "touchStart", touchPoints });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("a finger drags a disk, taps though it slides a little, and scrolls on the empty board", async ({
  page,
  open,
}) => {
  await open("play", { disks: 3 });
  const { left, width, top, bottom } = await box(peg(page, 1));
  const [a, b, c, low] = [left + width / 2, left + 1.5 * width, left + 2.5 * width, bottom - 60];
  await slide(page, [a, low], [c, top + 20]);
  await slide(page, [a, low], [a + 7, low + 7]);
  await slide(page, [b, low], [b - 7, low]);
  await expectStacks(page, [[3], [2], [1]]);
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await slide(page, [a, top + 70], [a, top - 60]);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
  await expect(page.locator("#message")).toHaveText("Moved disk 2 from A to B.");
});

test("every name can be read whole, and the title is one line", async ({ page, open }) => {
  for (const stem of ["", "Peg ", "The tall peg number "]) {
    const names = Array.from("12345678", (digit) => stem + digit);
    await open("play", { disks: 4, peg_names: names.join() });
    let right = 0;
    for (const name of names) {
      const label = page.locator("#board").getByText(name).filter({ visible: true }).first();
      const [text, holder] = [await box(label), await box(label.locator(".."))];
      expect(text.left >= holder.left - 1 && text.right <= holder.right + 1, name).toBe(true);
      right = Math.max(right, text.right);
    }
    expect(right).toBeLessThanOrEqual(320);
  }
  expect((await box(page.locator("h1"))).height).toBeLessThan(30);
});

for (const screen of SCREENS) {
  test.describe(`${screen.width} by ${screen.height}`, () => {
    test.use({ viewport: screen });

    test("nothing moves under the finger", async ({ page, open }) => {
      const expectStill = async (name: string, after: () => Promise<void>) => {
        const control = button(page, name);
        await control.scrollIntoViewIfNeeded();
        const { top, left } = await box(control);
        await control.tap();
        await after();
        await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
        const now = await box(control);
        expect(Math.hypot(now.top - top, now.left - left), name).toBeLessThan(2);
      };
      await open("watch", { disks: 16, step: 999 });
      await expect(page.locator("#made")).toHaveText("999");
      await expectStill("Step forward", () => expect(page.locator("#made")).toHaveText("1,000"));
      await expectStill("More disks", () => expect(page.locator("#fewest")).toHaveText("131,071"));
      await expectStill("More pegs", () => expect(page.locator("#fewest")).toHaveText("193"));
      await open("check", { disks: 2, answer: "AB AC BC" });
      await expect(page.locator("#report h3")).toHaveText("optimal");
      await expectStill("More disks", () => expect(page.locator("#report h3")).toHaveText("unfinished"));
      await open("play", HARD);
      const onPage = () => button(page, "Hint").evaluate((hint) => hint.getBoundingClientRect().top + scrollY);
      const before = await onPage();
      await expectStill("Hint", () => expect(button(page, "Cancel")).toBeVisible());
      expect(await onPage()).toBe(before);
    });

    test("the board fits on screen with the reason for its move, and figures keep apart", async ({ page, open }) => {
      await open("watch", { disks: 4, step: 6 });
      const highest = page.locator(screen.width > screen.height ? "#message" : "#board");
      await highest.evaluate((part) => part.scrollIntoView({ block: "start" }));
      for (const part of ["#board", "#message", "#run", "#bits-note", "#calls li:last-child"]) {
        await expect(page.locator(part), part).toBeInViewport({ ratio: 0.95 });
      }
      for (const disks of [11, 13, 20, 64]) {
        await open("watch", { disks, rules: "linear", step: 99999 });
        await expect(page.locator("#made")).toHaveText("99,999");
        const fits = (cells: Element[]) => cells.every((cell) => cell.scrollWidth <= cell.clientWidth);
        expect(await page.locator("#figures :is(dt, dd), html").evaluateAll(fits)).toBe(true);
      }
    });
  });
}

test("a message appears beside its cause, and the meaning of a badge needs no mouse", async ({ page, open }) => {
  await open("watch", { disks: 4, pegs: 5 });
  await expect(page.locator("#optimality")).toHaveText("presumed");
  await expect(page.getByText("Nobody knows a shorter solution")).toBeInViewport();
  for (const [label, remark] of [
    ["Disks", "#puzzle-remark"],
    ["Goal", "#puzzle-remark"],
    ["Go to step", "#step-remark"],
  ] as const) {
    await enter(page, label, "?");
    await expect(page.locator(remark)).toHaveAttribute("data-tone", "bad");
    const gap = (await box(page.locator(remark))).top - (await box(page.getByLabel(label, { exact: true }))).bottom;
    expect(gap >= 0 && gap < 16, label).toBe(true);
  }
});
