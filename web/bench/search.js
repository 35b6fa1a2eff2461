// `node search.js CHROMIUM FIELDS` opens the built page on the puzzle of a link's fields. It prints the fewest moves, and the
// seconds from the page's start until it shows them. `cargo xtask bench page` runs it.

import { chromium } from "@playwright/test";

const [executablePath, fields] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
await page.goto(new URL(`../dist/index.html#v=1&${fields}&mode=play`, import.meta.url).href);
await page.locator("#board .peg").first().waitFor();
const start = performance.now();
await page.waitForFunction(() => document.getElementById("fewest").textContent !== "…", null, { polling: 10 });
const seconds = (performance.now() - start) / 1000;
console.log((await page.locator("#fewest").textContent()).replaceAll(",", ""), seconds);
await browser.close();
