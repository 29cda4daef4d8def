// @ts-check
// Draws the run. Text from cases and logs only ever goes into the page as text nodes.
'use strict';

/** @typedef {{name: string, glyph: string, count: number, urgent: boolean}} Verdict */
/** @typedef {{title: string, command: string, output: string, log: string | null}} Step */
/**
 * @typedef {object} Cell
 * @property {string} name
 * @property {string} case
 * @property {number} column
 * @property {string} node
 * @property {string} axes
 * @property {string} verdict
 * @property {string} reason
 * @property {string | null} control
 * @property {[string, string][]} details
 * @property {string[]} marks the lines that diagnostics matched
 * @property {number[]} steps
 */
/**
 * @typedef {object} Run
 * @property {Verdict[]} verdicts the most urgent first
 * @property {{name: string, notes: string[]}[]} columns
 * @property {Record<string, string>} titles
 * @property {Cell[]} cells
 * @property {Record<string, Step>} steps
 */

const SURPRISES_LISTED = 12;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Run} */
const run = JSON.parse(byId('data').textContent || '');
const verdicts = new Map(run.verdicts.map((verdict) => [verdict.name, verdict]));
const cellsByName = new Map(run.cells.map((cell) => [cell.name, cell]));
const family = /** @type {HTMLSelectElement} */ (byId('family'));
const search = /** @type {HTMLInputElement} */ (byId('search'));
/** @type {Set<string>} */
const chosenVerdicts = new Set();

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

/** @param {Cell} cell */
const verdictOf = (cell) => /** @type {Verdict} */ (verdicts.get(cell.verdict));
/** @param {Cell} cell */
const familyOf = (cell) => cell.case.split('/')[0];
/** @param {string} name */
const linkTo = (name) => '#' + encodeURIComponent(name).replace(/%2F|%3D|%2C|%40/g, decodeURIComponent);
/** @param {Verdict} verdict */
const badge = (verdict) => make('span', {class: 'chip ' + verdict.name}, verdict.glyph);

/** @param {Cell} cell */
function chip(cell) {
  const title = `${cell.verdict}: ${cell.axes || cell.case}`;
  const attributes = {class: 'chip ' + cell.verdict, href: linkTo(cell.name), title, 'aria-label': title};
  return make('a', attributes, verdictOf(cell).glyph);
}

/** @returns {Cell[]} */
function filteredCells() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  return run.cells.filter((cell) => {
    if (chosenVerdicts.size && !chosenVerdicts.has(cell.verdict)) return false;
    if (family.value && familyOf(cell) !== family.value) return false;
    if (!words.length) return true;
    const text = [cell.name, run.titles[cell.case], cell.reason, ...cell.details.map((pair) => pair[1])];
    const haystack = text.join(' ').toLowerCase();
    return words.every((word) => haystack.includes(word));
  });
}

/** @param {Cell[]} cells */
function drawSurprises(cells) {
  const urgent = cells.filter((cell) => verdictOf(cell).urgent);
  /** @param {Cell} cell */
  const item = (cell) => {
    const separator = cell.details.find((pair) => pair[0] === 'axis');
    return make('li', {}, badge(verdictOf(cell)), ' ', make('a', {href: linkTo(cell.name)}, cell.name), ` ${cell.verdict}`,
      make('span', {class: 'faint'}, `${cell.reason}${separator ? '; ' + separator[1] : ''}`));
  };
  const list = make('ul', {}, ...urgent.slice(0, SURPRISES_LISTED).map(item));
  if (urgent.length > SURPRISES_LISTED) {
    const more = make('button', {type: 'button'}, `list all ${urgent.length}`);
    more.onclick = () => {
      list.replaceChildren();
      urgent.forEach((cell) => list.append(item(cell)));
    };
    list.append(make('li', {}, more));
  }
  byId('surprises').replaceChildren(...(urgent.length ? [make('h2', {}, 'Needs attention'), list] : []), ...drawPredictions(cells));
}

/** @param {Cell[]} cells */
function drawPredictions(cells) {
  const items = cells.flatMap((cell) => cell.details.filter((pair) => pair[0] === 'predicted').slice(0, 1).map((pair) =>
    make('li', {}, badge(verdictOf(cell)), ' ', make('a', {href: linkTo(cell.name)}, cell.name), make('span', {class: 'faint'}, pair[1]))));
  if (!items.length) return [];
  const wrong = items.filter((item) => item.lastChild.textContent.startsWith('wrongly')).length;
  const summary = `Predicted from the binaries, not observed: ${items.length}${wrong ? `, of which a device proved ${wrong} wrong` : ''}`;
  return [make('details', wrong ? {open: ''} : {}, make('summary', {}, summary), make('ul', {}, ...items))];
}

/**
 * Skips would crowd out the rest, so they fold into one link unless they are asked for.
 * @param {Cell[]} cells
 */
function drawBox(cells) {
  const folded = chosenVerdicts.has('skip') ? [] : cells.filter((cell) => cell.verdict === 'skip');
  const box = make('td', {});
  for (const cell of cells) if (!folded.length || cell.verdict !== 'skip') box.append(chip(cell));
  if (folded.length) box.append(make('a', {class: 'folded', href: linkTo(folded[0].name)}, `${folded.length} skipped`));
  return box;
}

/** @param {Cell[]} cells */
function drawMatrix(cells) {
  /** @type {Map<string, {urgent: boolean, boxes: Cell[][]}>} */
  const rows = new Map();
  for (const cell of cells) {
    const row = rows.get(cell.case) || {urgent: false, boxes: run.columns.map(() => [])};
    rows.set(cell.case, row);
    row.urgent ||= verdictOf(cell).urgent;
    row.boxes[cell.column].push(cell);
  }
  const body = make('tbody', {});
  for (const [name, row] of [...rows].sort((a, b) => Number(b[1].urgent) - Number(a[1].urgent))) {
    const heading = make('th', {scope: 'row'}, name, make('span', {class: 'faint'}, run.titles[name]));
    body.append(make('tr', {}, heading, ...row.boxes.map(drawBox)));
  }
  const headings = run.columns.map((column) => make('th', {scope: 'col', title: column.notes.join('\n')}, column.name));
  byId('matrix').replaceChildren(make('thead', {}, make('tr', {}, make('th', {}, 'case'), ...headings)), body);
}

function draw() {
  const cells = filteredCells();
  drawSurprises(cells);
  drawMatrix(cells);
  byId('shown').textContent = `${cells.length} of ${run.cells.length} cells`;
  markOpenChip();
}

/**
 * @param {Step} step
 * @param {string[]} marks
 * @param {boolean} open
 */
function drawStep(step, marks, open) {
  const output = make('pre', {class: 'output'});
  for (const line of step.output.split('\n')) {
    // Both may have been cut short, at different widths.
    const start = line.trim().replace(/\.\.\.$/, '');
    const isMarked = start !== '' && marks.some((mark) => mark.startsWith(start) && (mark === start || line.endsWith('...')));
    output.append(isMarked ? make('mark', {}, line) : line, '\n');
  }
  const block = make('details', open ? {open: ''} : {}, make('summary', {}, step.title),
    make('pre', {class: 'command'}, '$ ' + step.command));
  if (step.output) block.append(output);
  if (step.log) block.append(make('p', {}, 'These are its last lines; all are in ', make('a', {href: step.log}, step.log), '.'));
  return block;
}

/** @param {Cell} cell */
function drawFacts(cell) {
  const facts = make('dl', {});
  /** @type {(label: string, value: Node | string) => void} */
  const add = (label, value) => facts.append(make('dt', {}, label), make('dd', {}, value));
  for (const [label, text] of cell.details) {
    if (label === 'see' && /^https?:\/\//.test(text)) add(label, make('a', {href: text, rel: 'noreferrer'}, text));
    else add(label, label === 'line' || label === 'output' ? make('pre', {}, text) : text);
  }
  const control = cellsByName.get(cell.control || '');
  if (control) add('control', make('span', {}, make('a', {href: linkTo(control.name)}, control.axes), ` (${control.verdict})`));
  add('case', run.titles[cell.case]);
  const notes = run.columns[cell.column].notes;
  add('toolchain', notes.find((note) => note.includes(` on ${cell.node};`)) || notes[0]);
  return facts;
}

/** @returns {Cell | undefined} */
function openCell() {
  try {
    return cellsByName.get(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return undefined;
  }
}

function markOpenChip() {
  const cell = openCell();
  document.querySelector('.chip.open')?.classList.remove('open');
  if (cell) document.querySelector(`a.chip[href="${CSS.escape(linkTo(cell.name))}"]`)?.classList.add('open');
}

function drawCell() {
  const cell = openCell();
  const pane = byId('cell');
  pane.hidden = !cell;
  markOpenChip();
  if (!cell) return;
  const steps = cell.steps.map((id) => run.steps[id]);
  const last = steps.filter((step) => !step.title.endsWith('not run')).pop();
  pane.replaceChildren(
    make('a', {class: 'close', href: '#-'}, 'close'),
    make('h2', {}, make('a', {href: linkTo(cell.name)}, cell.name)),
    make('p', {}, badge(verdictOf(cell)), ' ', make('strong', {}, cell.verdict), ': ' + cell.reason),
    drawFacts(cell),
    ...steps.map((step) => drawStep(step, cell.marks, step === last || /: (?!exit status 0|not run)/.test(step.title))));
  pane.scrollTop = 0;
}

for (const verdict of run.verdicts.filter((each) => each.count)) {
  const button = make('button', {type: 'button', 'aria-pressed': 'false', value: verdict.name},
    badge(verdict), ` ${verdict.count} ${verdict.name}`);
  button.onclick = () => {
    if (!chosenVerdicts.delete(verdict.name)) chosenVerdicts.add(verdict.name);
    button.setAttribute('aria-pressed', String(chosenVerdicts.has(verdict.name)));
    draw();
  };
  byId('verdicts').append(button);
}
for (const name of new Set(run.cells.map(familyOf))) family.append(make('option', {value: name}, name));
family.onchange = search.oninput = draw;
byId('filters').onsubmit = (event) => event.preventDefault();
window.onhashchange = drawCell;
draw();
drawCell();
