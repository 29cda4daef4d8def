// The matrix page of runs that are less usual: on a GPU, with each verdict, on several nodes.
'use strict';
const {strict: assert} = require('node:assert');
const {PHONE, inSight, overflowsSideways, testPage, texts} = require('./browser.js');

const GPU = 'gpu/index.html';
const NODES = 'nodes/index.html';

testPage('the header counts the cells that reached a GPU and then failed', GPU, async (page) => {
  const header = await page.innerText('header');
  assert.match(header, /: .*\b1 pass/);
  assert.match(header, /\b4 cells .*on a GPU\. Of the cells that reached a device, 2 then failed\./);
});

for (const [address, verdict, meaning] of [
  [`${GPU}#t/a/plain/how=changed`, 'changed', 'another way'],
  [`${GPU}#t/a/plain/how=fixed`, 'fixed', 'nothing went wrong'],
  [`${GPU}#t/a/plain/how=flaky`, 'flaky', 'results differed'],
  [`${GPU}#t/a/plain/how=full`, 'error', 'the machine had a problem'],
  ['no-gpu/index.html#t/b/plain/how=x', 'no-device', 'no device to run'],
]) {
  testPage(`a cell that is ${verdict} says so, is explained, and can be filtered`, address, async (page) => {
    assert.deepEqual(await texts('#cell p > strong'), [verdict]);
    assert.ok((await texts(`#legend dt:has(.${verdict}) + dd`))[0].includes(meaning));
    assert.equal(await page.locator(`#surprises .chip.${verdict}`).count(), verdict === 'no-device' ? 0 : 1);
    await page.click(`button[value=${verdict}]`);
    assert.equal(await page.locator('.tile').count(), 1);
    assert.ok(await page.isVisible('.tile.open'));
  });
}

for (const [file, alert] of [[GPU, /^Exit status 3: /], ['skipped/index.html', /^Exit status 2: .*skip/]]) {
  testPage(`the header of ${file} says why the run did not succeed`, String(file), async (page) => {
    assert.match(await page.innerText('header .alert'), new RegExp(alert));
    assert.ok(await inSight('header .alert'));
  }, PHONE);
}

testPage('each node has its own column, and a link names the node', `${NODES}#t/b/plain/how=x@two`, async (page) => {
  assert.deepEqual((await texts('thead th')).slice(1).sort(),
    ['other', 'plain', 'third'].flatMap((name) => [`${name}@one`, `${name}@two`]));
  assert.match(await page.innerText('dt:text-is("Device") + dd'), / on two,/);
  assert.equal(await page.locator('dt:text-is("Other toolchains") + dd a').count(), 5);
});

testPage('six columns fit a desktop', NODES, async (page) => {
  assert.ok(await inSight('thead th:last-child'));
  assert.ok(await page.isHidden('#further'));
});

for (const size of [PHONE, {width: 640, height: 800}]) {
  testPage(`at ${size.width} px, the button for more columns covers nothing and skips none`, NODES, async (page) => {
    const whole = () => page.locator('thead th').evaluateAll((heads) => heads.flatMap((head, i) => {
      const box = head.getBoundingClientRect();
      return i > 0 && box.left >= heads[0].getBoundingClientRect().right - 1 && box.right <= innerWidth + 1 ? [i] : [];
    }));
    assert.ok(!await overflowsSideways());
    const [sheet, button] = [await page.locator('#sheet').boundingBox(), await page.locator('#further').boundingBox()];
    assert.ok(sheet && button && button.y >= sheet.y + sheet.height);
    const seen = new Set(await whole());
    for (let label; (label = await page.innerText('#further')).includes('more');) {
      await page.click('#further');
      await page.waitForSelector(`#further:not(:text-is("${label}"))`);
      for (const column of await whole()) seen.add(column);
    }
    assert.deepEqual([...seen], [1, 2, 3, 4, 5, 6]);
  }, size);
}

testPage('a link finds its cell in a run so large that rows are drawn late', 'skipped/index.html#u/large/plain/a=7,b=5,c=5?verdict=skip', async (page) => {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  assert.ok(await page.locator('.tile').count() < 1300);
  assert.ok(await inSight('.tile.open'));
}, PHONE);
