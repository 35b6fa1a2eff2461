import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { readLink } from "../src/state/link";
import { DIST, button, enter, expectFigures, expectStacks, test } from "./fixtures";

/** Links that a release has made. Add to them, and never change a link. */
const STORED = JSON.parse(readFileSync(new URL("links.json", import.meta.url), "utf8")) as {
  link: string;
  stacks: number[][];
  message: string;
}[];

test("stored links still open", async ({ page, site }) => {
  for (const { link, stacks, message } of STORED) {
    await page.goto(site + link);
    await expect(page.locator("#message")).toHaveText(message);
    await expectStacks(page, stacks);
  }
});

test("a copied link holds the puzzle, the moves and the step", async ({ page, context, open }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open("play", { from: "ABD", to: "C", pegs: 4, rules: "star" });
  await enter(page, "Peg names", "Hub,R&D,50% #2,Ünï");
  await page.locator("h1").click();
  await page.keyboard.type("4113u");
  await button(page, "Copy link").click();
  await expect(button(page, "Copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto("about:blank");
  await page.goto(link);
  await expectStacks(page, [[3, 1], [2], [], []]);
  await button(page, "Redo").click();
  await expect(page.locator("#message")).toHaveText("Moved disk 1 from Hub to 50% #2.");
  await expect(page.getByLabel("Rules")).toHaveValue("star");
});

test("a link that is cut anywhere is refused", () => {
  for (const { link } of STORED) {
    for (let end = 1; end < link.length; end++) expect(() => readLink(link.slice(0, end))).toThrow();
  }
});

test("a damaged link gives a message and a working page", async ({ page, site }) => {
  for (const [link, why] of [
    ["%E0%A4%A", "no version"],
    ["v=2&disks=3&mode=play", "later release"],
    ["v=1&disks=1e18&mode=watch", "up to 64 disks"],
    ["v=1&disks=3&step=-1&mode=watch", "step is not a number"],
    ["v=1&disks=3&moves=1212&mode=play", "cannot go onto"],
    ["v=1&disks=3&moves=12&step=2&mode=play", "past its last move"],
    ["v=1&from=AAZ&mode=check", "Z"],
  ] as const) {
    await page.goto(`${site}#${link}`);
    await expect(page.locator("#notice")).toContainText(why);
  }
  await page.keyboard.type("12");
  await expectFigures(page, "1", "15", "14");
});

test("the page works from a disk, with no server", async ({ page }) => {
  await page.goto(`${DIST.href}index.html#v=1&from=ABCD&to=DCBA&pegs=4&mode=watch`);
  await expect(page.locator("#optimality")).toHaveText("searched");
});

test("copying a link says that the answer is left out, for as long as that is true", async ({
  page,
  context,
  open,
}) => {
  await context.grantPermissions(["clipboard-write"]);
  await open("check", { disks: 2 });
  await page.locator("#answer").fill("A->B\nB->A\n".repeat(500));
  await button(page, "Copy link").click();
  await expect(page.locator("#notice")).toContainText("too long for a link");
  await page.locator("#answer").fill("A->B");
  await expect(page.locator("#notice")).toBeHidden();
});
