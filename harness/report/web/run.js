// The run's data, and what the other scripts share. They are joined in the order of page.c.
// Text from cases and logs only ever goes into the page as text nodes.
'use strict';

/** @typedef {{name: string, glyph: string, meaning: string, count: number, urgent: boolean}} Verdict */
/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string} command
 * @property {string} [output]
 * @property {number[]} [marks] the lines of the output that say what went wrong
 * @property {string} [log] where the whole output is, if some was left out
 */
/** @typedef {{versions: string, device: string, setup: string[]}} Host A toolchain on one node. */
/**
 * @typedef {object} Cell
 * @property {string} name
 * @property {string} case
 * @property {number} column
 * @property {number} host
 * @property {[string, string][]} axes
 * @property {string} verdict
 * @property {string} reason
 * @property {string} [brief] how it failed, in a few words
 * @property {boolean} [emulated]
 * @property {boolean} [mispredicted]
 * @property {string} [control]
 * @property {boolean} [works] nothing went wrong, and nothing is expected to go wrong on a GPU
 * @property {boolean} [ran] its program was started
 * @property {string} [message] the line of output that identifies its failure
 * @property {string} [separator] the axis values with which it fails
 * @property {[string, string, boolean?][]} [details] a label, a text, and whether that is a program's output
 * @property {number[]} steps
 * @property {number} [decider] the step that decided it
 */
/**
 * @typedef {object} Run
 * @property {Verdict[]} verdicts the most urgent first
 * @property {string[]} columns
 * @property {Host[]} hosts
 * @property {[string, string][]} titles of the cases
 * @property {string} folder
 * @property {string[]} notes
 * @property {Cell[]} cells
 * @property {Record<string, Step>} steps
 */
/** @typedef {{axes: [string, string][], cells: (Cell | undefined)[]}} Row One way to build a case, on each toolchain. */
/** @typedef {{cell: string, verdicts: string[], family: string, find: string}} View What the address holds. */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Run} */
const run = JSON.parse(byId('data').textContent || '');
const verdicts = new Map(run.verdicts.map((verdict) => [verdict.name, verdict]));
const titles = new Map(run.titles);
const cellsByName = new Map(run.cells.map((cell) => [cell.name, cell]));
const family = /** @type {HTMLSelectElement} */ (byId('family'));
const search = /** @type {HTMLInputElement} */ (byId('search'));
const sheet = byId('sheet');
const pane = byId('cell');

/** @type {View} */
let view = {cell: '', verdicts: [], family: '', find: ''};
/** @type {HTMLElement | undefined} the link outside the pane that opened it */
let openingLink;

// Elements

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  element.append(...children);
  return element;
}

/**
 * TEXT with each flag in an element of its own, so that no line breaks at a flag's hyphen.
 * @param {string} text
 */
const prose = (text) => text.split(/((?<![^\s('"`])--?[A-Za-z]\S*)/)
  .map((piece, i) => (i % 2 ? make('span', {class: 'flag'}, piece) : piece));

/**
 * @param {string} label
 * @param {() => void} action
 */
function button(label, action) {
  const element = make('button', {type: 'button'}, label);
  element.onclick = action;
  return element;
}

/**
 * Appends the first MOST items, and a button for the rest.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {number} most
 * @param {(item: Item) => HTMLElement} draw
 */
function appendSome(parent, items, most, draw) {
  parent.append(...items.slice(0, most).map(draw));
  if (items.length <= most) return parent;
  const more = make('li', {}, button(`List all ${items.length}`, () => {
    more.remove();
    for (const item of items.slice(most)) parent.append(draw(item));
    parent.children[most].querySelector('a')?.focus();
  }));
  parent.append(more);
  return parent;
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 */
function groupBy(items, keyOf) {
  /** @type {Map<string, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** @param {Cell} cell */
const verdictOf = (cell) => /** @type {Verdict} */ (verdicts.get(cell.verdict));
/** @param {Cell} cell */
const rankOf = (cell) => (verdictOf(cell).urgent ? run.verdicts.indexOf(verdictOf(cell)) : run.verdicts.length);
/** @param {Cell} cell */
const familyOf = (cell) => cell.case.split('/')[0];
/** @param {Cell} cell */
const axesOf = (cell) => cell.axes.map((pair) => pair.join('=')).join(',');
/** @param {Cell} cell */
const outcomeOf = (cell) => cell.verdict + (cell.emulated && cell.verdict !== 'emulated' ? ' (emulated)' : '');
/** @type {(cell: Cell, label: string) => string | undefined} */
const detailOf = (cell, label) => cell.details?.find((detail) => detail[0] === label)?.[1];
/** @param {Verdict} verdict */
const badge = (verdict) => make('span', {class: 'chip ' + verdict.name, 'aria-hidden': 'true'}, verdict.glyph);
/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @type {(cell: Cell, ...children: (Node | string)[]) => HTMLElement} */
const linkTo = (cell, ...children) => make('a', {href: addressOf({...view, cell: cell.name})}, ...children);

// The address: #CELL?verdict=fail&family=linking&find=words

/** @param {View} shown */
function addressOf(shown) {
  const query = new URLSearchParams(shown.verdicts.map((name) => ['verdict', name]));
  if (shown.family) query.set('family', shown.family);
  if (shown.find) query.set('find', shown.find);
  const cell = encodeURIComponent(shown.cell).replace(/%2F|%3D|%2C|%40/g, decodeURIComponent);
  return `#${cell}${String(query) ? '?' + query : ''}`;
}

/** @returns {View} */
function readAddress() {
  const [path, ...rest] = location.hash.slice(1).split('?');
  const query = new URLSearchParams(rest.join('?'));
  let cell = path;
  try {
    cell = decodeURIComponent(path);
  } catch {
    // A stray % names no cell, and is reported as such.
  }
  return {cell, verdicts: query.getAll('verdict'), family: query.get('family') || '', find: query.get('find') || ''};
}

/** @param {Partial<View>} change */
function refilter(change) {
  view = {...view, ...change};
  history.replaceState(null, '', addressOf(view));
  drawResults();
  drawPane();
}
