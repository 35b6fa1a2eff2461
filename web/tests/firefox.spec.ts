/** A short run through the three modes in Firefox. Playwright drives only its own build, so this uses WebDriver. */

import { expect } from "@playwright/test";
import { By, Key } from "selenium-webdriver";
import { Driver, Options, ServiceBuilder } from "selenium-webdriver/firefox.js";
import { test } from "./fixtures";

test("Firefox plays, watches and checks a puzzle that takes a search", async ({ site }) => {
  const options = new Options().addArguments("-headless", "-width=1280", "-height=1000");
  options.setBinary(process.env.FIREFOX ?? "/usr/bin/firefox");
  const service = new ServiceBuilder(process.env.GECKODRIVER ?? "/usr/bin/geckodriver").build();
  const firefox = Driver.createSession(options, service);
  const find = (selector: string) => firefox.findElement(By.css(selector));
  const press = (key: string) => firefox.actions().sendKeys(key).perform();
  const texts = "return [...document.querySelectorAll(arguments[0])].map((found) => found.textContent.trim())";
  const expectTexts = (selector: string, ...expected: string[]) =>
    expect.poll(() => firefox.executeScript(texts, selector)).toEqual(expected);
  const figures = "#made, #fewest, #left";

  try {
    await firefox.get(`${site}#v=1&pegs=4&from=BCD&to=DCB&mode=play`);
    await expectTexts(figures, "0", "3", "3");
    await firefox.actions().dragAndDrop(find("#board .peg:nth-child(4)"), find("#board .peg")).perform();
    await expectTexts(figures, "1", "3", "2");
    await press("h");
    await expectTexts("#message", "Hint: move disk 3 from B to D.");
    await find("#more-pegs").click();
    await expectTexts("#board .peg", "A", "B", "C", "D", "E");
    await firefox.navigate().back();
    await expectTexts("#board .peg", "A", "B", "C", "D");

    await find("#tab-watch").click();
    await find("#forward").click();
    await expectTexts(figures, "1", "3", "2");
    await press(Key.SPACE);
    await expectTexts(figures, "3", "3", "0");

    await find("#tab-check").click();
    await find("#answer").sendKeys("1. D->A\n2. B->A");
    await firefox.navigate().refresh();
    await expectTexts("#report h3, #answer-marks .faulty", "2. B->A", "illegal");
  } finally {
    await firefox.quit();
  }
});
