'use strict';
const {strict: assert} = require('node:assert');
const {PHONE, inSight, overflowsSideways, testPage, texts} = require('./browser.js');

const HISTORY = 'pages/history.html';
const MOVING = '.trace:has(> p > a:text-is("t/moving/plain"))';

for (const [what, link, end] of [
  ['a night', '.run h3 a >> nth=0', 'night%233/index.html'],
  ['a cell', '.run details[open] a:text-is("t/new/plain/how=x")', 'night%232/index.html#t/new/plain/how=x'],
  ['a bar', `${MOVING} .bar a >> nth=0`, 'night%231/index.html#t/moving/plain'],
]) {
  testPage(`${what} leads to that night's page`, HISTORY, async (page) => {
    await page.click(link);
    await page.waitForSelector(end.includes('#') ? '#cell h2' : '#matrix');
    assert.ok(page.url().endsWith(end), page.url());
  });
}

testPage('the environment\'s changes are named, and little else', HISTORY, async (page) => {
  const lines = await page.locator('.run >> nth=1').locator('> ul > li').allInnerTexts();
  assert.deepEqual(lines, ['case t/lapsed: its files changed', 'case t/moving: its files changed', 'cases added: t/new', 'other: dropped from the run',
    'plain: variable PATH gained /opt/extra']);
});

testPage('a night that proved too little stands out, and each says whether a GPU ran', HISTORY, async () => {
  assert.match((await texts('.troubled .alert')).join('|'), /^Exit status 3: --require-device[^|]*$/);
  assert.equal((await texts('.run')).filter((text) => text.includes('No cell was seen to run on a GPU')).length, 3);
});

testPage('a new cell that fails, and a failure that moves, are changes', HISTORY, async () => {
  assert.deepEqual(await texts(`${MOVING} .bar`), ['✗ fail since 2030-01-01 02:00:00 UTC (1 run, at the link stage)',
    '✗ fail since 2030-01-01 09:00:00 UTC (2 runs, at the compile stage)']);
  assert.deepEqual((await texts('.trace:has-text("t/new") .bar')).map((text) => text.split(' since')[0]), ['not in the run', '✗ fail']);
});

testPage('runs of one day are told apart, and the title has the latest', HISTORY, async (page) => {
  assert.deepEqual(await texts('.run h3 a'), ['17', '09', '02'].map((hour) => `2030-01-01 ${hour}:00:00 UTC`));
  assert.match(await page.title(), /2030-01-01 17:00/);
});

testPage('a new failure stands before new skips', HISTORY, async (page) => {
  const groups = await page.locator('.run >> nth=1').locator('summary').allInnerTexts();
  const [failure, skip] = [/^1 new: fail/, /worse.*skip/].map((pattern) => groups.findIndex((group) => pattern.test(group)));
  assert.ok(failure >= 0 && failure < skip, groups.join('|'));
  const cells = await texts('.trace > p:first-child');
  assert.deepEqual(cells.filter((name) => /new|lapsed/.test(name)), ['t/new/plain/how=x', 't/lapsed/plain/how=x']);
});

testPage('a phone and a keyboard can read the names and dates', HISTORY, async (page) => {
  assert.ok(!await overflowsSideways());
  assert.equal(await page.locator(`${MOVING} > p:first-child a`).evaluate((link) => Math.round(link.getBoundingClientRect().height / 20)), 1);
  await page.focus(`${MOVING} > p:first-child a`);
  await page.keyboard.press('Tab');
  assert.match(await page.innerText(':focus'), /\d{4}-\d\d-\d\d .* UTC$/);
  assert.ok(await inSight(':focus'));
}, PHONE);
