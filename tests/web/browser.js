// Headless Chromium for the tests beside this file. tests/cli/page.sh makes the runs that they open.
'use strict';
const {strict: assert} = require('node:assert');
const {execSync} = require('node:child_process');
const {after, before, test} = require('node:test');
const {pathToFileURL} = require('node:url');
const {chromium} = require('playwright-core');

const DESKTOP = {width: 1280, height: 800};
const PHONE = {width: 390, height: 700};

/** @type {import('playwright-core').Page} */
let page;
/** @type {string[]} */
let troubles = [];

before(async () => {
  const executablePath = execSync('command -v chromium', {encoding: 'utf8'}).trim();
  page = await (await chromium.launch({executablePath, args: ['--disable-gpu', '--disable-quic']})).newPage();
  page.on('pageerror', (error) => troubles.push(String(error)));
  page.on('request', (request) => request.url().startsWith('file:') || troubles.push(request.url()));
});
after(() => page.context().browser()?.close());

/**
 * A test of one page, which must raise no error and ask nothing of the network.
 * @param {string} name
 * @param {string} address a file, perhaps with a fragment
 * @param {(page: import('playwright-core').Page) => Promise<void>} body
 */
function testPage(name, address, body, size = DESKTOP) {
  test(name, async () => {
    const [file, fragment] = address.split('#');
    await page.goto('about:blank');
    troubles = [];
    await page.emulateMedia({forcedColors: 'none'});
    await page.setViewportSize(size);
    await page.goto(pathToFileURL(file) + (fragment ? '#' + fragment : ''));
    await body(page);
    assert.deepEqual(troubles, []);
  });
}

/** @param {string} selector */
const texts = async (selector) => (await page.locator(selector).allTextContents()).map((text) => text.trim());

/**
 * Whether the first match is in the window, with nothing over it.
 * @param {string} selector
 */
const inSight = (selector) => page.locator(selector).first().evaluate((element) => {
  const box = element.getClientRects()[0];
  return element.contains(document.elementFromPoint(box.left + 5, box.top + box.height / 2));
});

const overflowsSideways = () => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

/**
 * The number of lines on which each occurrence of WORD stands in the page.
 * @param {string} word
 */
const linesOf = (word) => page.evaluate((wanted) => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const counts = [];
  while (walker.nextNode()) {
    const start = walker.currentNode.textContent?.indexOf(wanted) ?? -1;
    if (start < 0) continue;
    const range = new Range();
    range.setStart(walker.currentNode, start);
    range.setEnd(walker.currentNode, start + wanted.length);
    counts.push(new Set([...range.getClientRects()].map((box) => Math.round(box.top))).size);
  }
  return counts.filter(Boolean);
}, word);

module.exports = {PHONE, linesOf, inSight, overflowsSideways, testPage, texts};
