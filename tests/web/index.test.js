'use strict';
const {strict: assert} = require('node:assert');
const {spawnSync} = require('node:child_process');
const {readFileSync} = require('node:fs');
const {fileURLToPath} = require('node:url');
const {PHONE, inSight, linesOf, overflowsSideways, testPage, texts} = require('./browser.js');

const INDEX = 'run/index.html';
const MARKUP = process.env.MARKUP || '';
/** @param {string} name */
const tile = (name) => `#matrix a[href="#${name}"]`;

testPage('failures come first, and like cells are grouped', INDEX, async () => {
  const groups = await texts('#surprises > ul > li > strong');
  assert.equal(groups.pop(), '24 fixed');
  assert.ok(groups.length > 0 && groups.every((group) => group.endsWith(' fail')));
  assert.ok(await inSight('#surprises a'));
});

testPage('a run with no surprise says so, and what its verdicts mean', 'calm/index.html', async (page) => {
  assert.match(await page.innerText('header'), /No surprise\. No cell was seen to run on a GPU\. 1 offloaded to the host plugin/);
  assert.match(await page.innerText('#legend'), /known\s+It failed, and in the way that was expected/);
});

testPage('like cells stand in line, under their axes', INDEX, async (page) => {
  const row = page.locator('tr', {has: page.locator('[href="#t/partly/plain/how=y"]')});
  assert.deepEqual((await row.locator('th, td').allInnerTexts()).map((text) => text.trim().split(/\s+/).slice(0, 2).join(' ')),
    ['y', '· skip', '✓ pass']);
  assert.equal((await row.locator('xpath=../tr[@class="axes"]').innerText()).trim(), 'how');
  await page.click(tile('t/partly/plain/how=y'));
  await page.click('#cell .relative a:text-is("other")');
  await page.waitForSelector('#cell h2:has-text("t/partly/other/how=y")');
});

testPage('rows that nothing ran fold until they are asked for', INDEX, async (page) => {
  assert.equal(await page.locator(tile('t/nowhere/plain/how=x')).count(), 0);
  await page.click('.folded:text-is("4 skipped")');
  assert.ok(await page.isVisible(tile('t/nowhere/plain/how=x')));
});

testPage('the keyboard goes into the pane and back', INDEX, async (page) => {
  const focused = () => page.evaluate(() => document.activeElement?.getAttribute('href') || document.activeElement?.id);
  await page.focus(tile('t/cured/other/how=c1'));
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.waitForSelector('#cell');
  assert.equal(await focused(), 'cell');
  await page.keyboard.press('Escape');
  assert.ok(await page.isHidden('#cell'));
  assert.equal(await focused(), '#t/cured/other/how=c2');

  await page.focus('button[value=fail]');
  await page.keyboard.press('Space');
  const outline = () => page.locator('button[value=fail]').evaluate((element) => getComputedStyle(element).outlineStyle);
  assert.equal(await outline(), 'solid');
  await page.keyboard.press('Tab');
  assert.equal(await outline(), 'none');
});

testPage('the search reads output, and says when it finds nothing', INDEX, async (page) => {
  await page.fill('#search', 'ld returned 1');
  assert.match(await page.innerText('#shown'), /^6 of /);
  await page.fill('#search', 'zebra');
  assert.match(await page.innerText('#matrix'), /No cell matches/);
});

testPage('filters are counted, kept in the address, and cleared at once', INDEX, async (page) => {
  await page.selectOption('#family', 'u');
  await page.click('button[value=pass]');
  await page.reload();
  assert.match(await page.innerText('button[value=pass]'), /120 pass/);
  assert.match(await page.innerText('button[value=fail]'), /0 fail/);
  assert.equal(await page.locator('.tile').count(), 120);
  await page.click('#clear');
  assert.match(await page.innerText('#shown'), /^(\d+) of \1 cells/);
  assert.equal(new URL(page.url()).hash, '');
});

for (const [how, line] of [['bang', 'bang'], ['plain', 'k.c:1: error: unheard'], ['wrong', 'offcheck: wrong result']]) {
  testPage(`the line that matters is marked amid long output: ${how}`, `${INDEX}#t/long/plain/how=${how}`, async (page) => {
    assert.deepEqual(await texts('#cell mark'), [line]);
    assert.ok(await page.isVisible('#cell mark'));
  });
}

testPage('a report in another folder links to the logs', 'else where/index.html#t/long/plain/how=bang', async (page) => {
  const address = await page.locator('#cell a[href$=".log"]').evaluate((link) => /** @type {HTMLAnchorElement} */ (link).href);
  assert.match(readFileSync(fileURLToPath(address), 'utf8'), /^200\nbang\n1$/m);
});

testPage('a shortened output links to the whole log', `${INDEX}#t/long/plain/how=bang`, async (page) => {
  assert.doesNotMatch(await page.innerText('#cell .output'), /^50$/m);
  const address = await page.locator('#cell a[href$=".log"]').evaluate((link) => /** @type {HTMLAnchorElement} */ (link).href);
  assert.equal(readFileSync(fileURLToPath(address), 'utf8').match(/^50$/gm)?.length, 2);
});

for (const folder of ['run', 'else where']) {
  testPage(`the commands work when they are pasted, from ${folder}`, `${folder}/index.html#t/env/plain/how=x`, async (page) => {
    const pasted = spawnSync('/bin/sh', ['-c', await page.innerText('#script')],
      {cwd: '/', env: {OMP_TARGET_OFFLOAD: 'disabled'}, encoding: 'utf8'});
    assert.deepEqual([pasted.stdout, pasted.status], ["it's 3 unset\n", 7]);
  });
}

testPage('a link scrolls to its cell, under the column heads', `${INDEX}#u/far/plain/a=5,b=9`, async () => {
  assert.ok(await inSight('.tile.open'));
  assert.ok(await inSight('thead th:nth-child(2)'));
});

testPage('a link to a cell that the run lacks says so', `${INDEX}#t/gone/plain`, async (page) => {
  assert.equal(await page.innerText('#notice'), 'This run has no cell t/gone/plain.');
  assert.ok(await inSight('#notice'));
});

testPage('a phone shows two toolchains side by side', `${INDEX}#?family=u`, async (page) => {
  assert.ok(!await overflowsSideways());
  for (const toolchain of ['plain', 'other']) {
    const box = await page.locator(tile(`u/far/${toolchain}/a=0,b=0?family=u`)).boundingBox();
    assert.ok(box && box.x >= 0 && box.x + box.width <= PHONE.width && box.width > PHONE.width * 0.45);
  }
  assert.ok(await page.isHidden('#further'));
}, PHONE);

for (const name of ['t/wordy/plain/link=shared,opt=O2', 'u/far/other/a=2,b=5']) {
  testPage(`a row stays where it is as the pane opens and closes: ${name}`, INDEX, async (page) => {
    const link = page.locator(tile(name));
    await link.evaluate((element) => element.scrollIntoView({block: 'center'}));
    const top = async () => (await link.boundingBox())?.y || NaN;
    const before = await top();
    await link.click();
    await page.waitForSelector('#cell h2');
    assert.ok(Math.abs(await top() - before) <= 1);
    await page.keyboard.press('Escape');
    assert.ok(Math.abs(await top() - before) <= 1);
  });
}

testPage('a double click opens the cell that it began on', INDEX, async (page) => {
  // Once the pane is open, the next column is under the pointer.
  const name = 'u/far/plain/a=2,b=5';
  await page.locator(tile(name)).evaluate((element) => element.scrollIntoView({block: 'center'}));
  const box = await page.locator(tile(name)).boundingBox();
  assert.ok(box);
  await page.mouse.click(box.x + box.width * 0.7, box.y + box.height / 2);
  await page.waitForSelector('#cell h2');
  await page.mouse.down({clickCount: 2});
  await page.mouse.up({clickCount: 2});
  assert.equal(new URL(page.url()).hash, `#${name}`);
});

testPage('a failure links to the nearest cell that works', `${INDEX}#t/wordy/plain/link=shared,opt=O2`, async () => {
  assert.deepEqual(await texts('dt:text-is("Works with") + dd a'), ['link=static', 'link=shared-lazily']);
  assert.deepEqual(await texts('dt:text-is("Control") + dd a'), ['link=static, opt=O0']);
});

testPage('a failed link has its cause marked, and not the errors that follow', `${INDEX}#t/wordy/plain/link=shared,opt=O2`, async (page) => {
  assert.match(await page.innerText('#cell .output'), /lto-wrapper failed/);
  assert.deepEqual(await texts('#cell mark'), ["boom: it wasn't mapped"]);
});

testPage('the matrix is one tab stop, and Back returns to the cell', INDEX, async (page) => {
  const name = 't/cured/other/how=c3';
  const focused = () => page.getAttribute(':focus', 'href');
  await page.focus(tile(name));
  await page.keyboard.press('Enter');
  await page.waitForSelector('#cell:focus');
  await page.keyboard.press('Shift+Tab');
  assert.equal(await focused(), `#${name}`);
  await page.keyboard.press('Shift+Tab');
  assert.equal(await page.locator('#matrix :focus').count(), 0);
  await page.goBack();
  await page.waitForSelector('#cell', {state: 'hidden'});
  assert.equal(await focused(), `#${name}`);
  await page.keyboard.press('/');
  assert.equal(await page.getAttribute(':focus', 'id'), 'search');
  assert.equal(await page.inputValue('#search'), '');
});

testPage('the arrow keys reach the rows that are folded', `${INDEX}#?family=t`, async (page) => {
  await page.locator('tbody:has(.folded) + tbody .tile').first().focus();
  await page.keyboard.press('ArrowUp');
  assert.match(await page.innerText(':focus'), /skipped$/);
});

testPage('the search matches whole words and axis values, with either apostrophe', INDEX, async (page) => {
  /** @param {string} text */
  const hits = async (text) => {
    await page.fill('#search', text);
    return page.locator('.tile:not(.filtered-out)').count();
  };
  // The title of t/wordy has "compile", and one of its labels is "shared-lazily".
  assert.equal(await hits('mpi'), 2);
  assert.equal(await hits('link=shared'), 4);
  assert.equal(await hits('mapp'), 4);
  assert.match(await page.innerText('#shown'), /part of a word/);
  assert.equal(await hits('wasn’t mapped'), 4);
  assert.deepEqual(await texts('.match .found'), ["wasn't mapped", "wasn't mapped"]);
  await hits('mpi');
  await page.click('.tile:not(.filtered-out)');
  await page.waitForSelector('#cell .output .found:text-is("MPI")');
});

testPage('a filter dims the other cells of a row, and shows as pressed in forced colours', `${INDEX}#?verdict=skip`, async (page) => {
  assert.match(await page.innerText(`.filtered-out[href^="#t/partly/other/how=x"]`), /pass/);
  await page.emulateMedia({forcedColors: 'active'});
  /** @param {string} verdict */
  const colour = (verdict) => page.locator(`button[value=${verdict}]`).evaluate((element) => getComputedStyle(element).backgroundColor);
  assert.notEqual(await colour('skip'), await colour('pass'));
});

for (const address of [`${INDEX}#t/wordy/plain/link=shared,opt=O2`, 'run/guide-plain.html', 'upgrade.html']) {
  testPage(`no line breaks within a flag, at any phone's width: ${address}`, address, async (page) => {
    for (let width = 320; width <= 420; width += 20) {
      await page.setViewportSize({...PHONE, width});
      assert.deepEqual([...new Set(await linesOf('-fno-such-very-long-flag'))], [1]);
    }
  }, PHONE);
}

for (const file of [INDEX, 'run/guide-plain.html', 'upgrade.html']) {
  testPage(`the title of ${file} has the run's date`, file, async (page) => {
    assert.ok((await page.title()).includes(JSON.parse(readFileSync('run/results.json', 'utf8')).started.slice(0, 10)));
  });
}

testPage("the guide's index leads from a message to its fix, and no link is dead", 'run/guide-plain.html', async (page) => {
  await page.click('#find-your-error-message ~ ul a:has-text("boom")');
  assert.match(await page.innerText(':target + h4 + ul'), /Fix: /);
  assert.deepEqual(await page.locator('a[href^="#"]').evaluateAll((links) => links.map((link) => link.getAttribute('href') || '')
    .filter((address) => document.querySelectorAll(`[id="${address.slice(1)}"]`).length !== 1)), []);
});

testPage('markup in a title, a label or a log stays text', INDEX, async (page) => {
  await page.click('#matrix a[href^="#t/markup/plain"]');
  await page.waitForSelector('#cell');
  assert.deepEqual(await texts('#cell .output'), [MARKUP]);
  assert.ok((await texts('.case div > span')).includes(MARKUP));
  assert.equal(await page.locator('img, a[href^=javascript]').count(), 0);
});

for (const file of ['run/guide-plain.html', 'upgrade.html']) {
  testPage(`markup stays text in ${file}, which fits a phone`, file, async (page) => {
    assert.ok((await page.innerText('article')).includes('<img src=x'));
    assert.equal(await page.locator('img, script').count(), 0);
    assert.ok(!await overflowsSideways());
  }, PHONE);
}
