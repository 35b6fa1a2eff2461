/** Serves web/dist as plain files from a subfolder, and fails any test in which the page errs or asks for more. */

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";

export const DIST = new URL("../dist/", import.meta.url);
const FOLDER = "/some/class/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

type Fields = Record<string, string | number>;

/** A twenty-disk puzzle that no search finishes within a test. */
export const HARD = { pegs: 4, from: "ABCDDCBAABCDDCBAABCD", to: "DCBAABCDCADBDCBAABBA" };

export const OWN_RULES = "Allowed moves, one way each, such as A>B,B>C,C>A";

interface Fixtures {
  /** Opens the page at a link with these fields. */
  open: (mode: string, fields?: Fields) => Promise<void>;
}

export const test = base.extend<Fixtures, { site: string }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = createServer(({ url = "" }, response) => {
        const file = url.startsWith(FOLDER) ? url.slice(FOLDER.length) || "index.html" : "missing";
        readFile(new URL(file, DIST)).then(
          (body) => response.writeHead(200, { "content-type": TYPES[extname(file)] }).end(body),
          () => response.writeHead(404).end(),
        );
      });
      await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
      await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`);
      server.close();
    },
    { scope: "worker" },
  ],

  page: async ({ page, site }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      if (![site, DIST.href, "blob:"].some((start) => request.url().startsWith(start))) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },

  open: async ({ page, site }, use) => {
    await use(async (mode, fields = {}) => {
      const pairs = Object.entries({ v: 1, ...fields, mode }).map(([name, value]) => [name, String(value)]);
      await page.goto("about:blank");
      await page.goto(`${site}#${new URLSearchParams(pairs).toString()}`);
      await page.locator("#board .peg").first().waitFor();
    });
  },
});

export const peg = (page: Page, number: number) => page.locator("#board .peg").nth(number - 1);

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

export const tab = (page: Page, name: string) => page.getByRole("tab", { name });

/** Types into a field and presses Enter. */
export async function enter(page: Page, label: string, text: string): Promise<void> {
  const field = page.getByLabel(label, { exact: true });
  await field.fill(text);
  await field.press("Enter");
}

/** The stacks as they are seen: read from where the disks lie on the screen. */
export function stacks(page: Page): Promise<number[][]> {
  return page.locator("#board").evaluate((board) => {
    const disks = [...board.querySelectorAll(".disk:not(.ghost)")].map((disk) => {
      const { left, right, top } = disk.getBoundingClientRect();
      return { number: Number(disk.textContent), middle: (left + right) / 2, top };
    });
    return [...board.querySelectorAll(".peg")].map((peg) => {
      const { left, right } = peg.getBoundingClientRect();
      const threaded = disks.filter(({ middle }) => Math.abs(middle - (left + right) / 2) < 2);
      return threaded.sort((one, other) => other.top - one.top).map(({ number }) => number);
    });
  });
}

export async function expectStacks(page: Page, expected: number[][]): Promise<void> {
  await expect.poll(() => stacks(page), { intervals: [40] }).toEqual(expected);
}

/** The three figures above the board. */
export async function expectFigures(page: Page, made: string, fewest: string, left: string): Promise<void> {
  await expect(page.locator("#made, #fewest, #left")).toHaveText([made, fewest, left]);
}

/** Presses the mouse on a peg and carries its disk over another, without letting go. */
export async function carry(page: Page, from: number, to: number): Promise<void> {
  await peg(page, from).hover();
  await page.mouse.down();
  await peg(page, to).hover();
}

/** Each move of the hint on show, as the command words it. */
export async function hinted(page: Page): Promise<string[]> {
  await expect(page.locator("#message")).toContainText("Hint: ");
  const words = await page.locator("#message").innerText();
  return [...words.matchAll(/(disk \d+ from .+? to )(.+?)(?=, or disk|\.$)/g)].flatMap(([, start = "", pegs = ""]) =>
    pegs.split(/, | or /).map((peg) => `Move ${start}${peg}`),
  );
}

/** Pastes at the end of the answer, as a user does. */
export async function paste(page: Page, text: string): Promise<void> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.locator("#answer").press("ControlOrMeta+End");
  await page.locator("#answer").press("ControlOrMeta+v");
}
