// The matrix: a row for each case and set of axes, and a column for each toolchain.

// A case's axes are named again after this many rows, and rows are drawn in such blocks.
const BLOCK_ROWS = 40;
// A larger run has only its first cells drawn at once, and the others as they come near the window.
const SMALL_RUN = 1200;
const CELLS_AT_ONCE = 150;
const ROW_PIXELS = 26;
const NEAR_PIXELS = 1500;
// With more toolchains than this, there is no room for how each cell failed.
const WIDE_COLUMNS = 4;

/** @type {Map<Cell, HTMLElement>} the links in the matrix */
const tiles = new Map();
/** @type {Set<Cell>} the cells that pass the filters */
let wanted = new Set();
/** @type {HTMLElement | undefined} the one link or button of the matrix that the Tab key stops at */
let tabStop;
/** @type {Map<Element, {rows: Row[], draw: () => void}>} the blocks that are not yet drawn */
const pending = new Map();
/** @type {Set<string>} the cases whose wholly skipped rows are shown */
const unfolded = new Set();
/** @type {Set<string>} and those that now have some folded away */
const folded = new Set();
const nearWindow = new IntersectionObserver((entries) => {
  for (const entry of entries) if (entry.isIntersecting) pending.get(entry.target)?.draw();
}, {root: sheet, rootMargin: `${NEAR_PIXELS}px`});

/** @param {HTMLElement | undefined} element */
function moveTabStop(element) {
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = element;
  if (tabStop) tabStop.tabIndex = 0;
}

/** @param {Cell | undefined} cell */
function drawTile(cell) {
  if (!cell) return make('td', {class: 'absent'}, 'not in this run');
  const brief = cell.verdict === 'skip' ? cell.reason : cell.brief;
  const tile = linkTo(cell, badge(verdictOf(cell)), ' ' + outcomeOf(cell));
  if (brief && run.columns.length <= WIDE_COLUMNS) tile.append(' ', make('small', {}, brief));
  tile.className = `tile is-${cell.verdict}`;
  tile.classList.toggle('open', cell.name === view.cell);
  tile.classList.toggle('filtered-out', !wanted.has(cell));
  tile.title = `${cell.name}\n${outcomeOf(cell)}: ${cell.reason}`;
  tile.tabIndex = -1;
  tiles.set(cell, tile);
  return make('td', {}, tile);
}

/**
 * A row as wide as the window, which stays in view when the matrix scrolls sideways.
 * @param {string} kind
 * @param {(Node | string)[]} children
 */
const drawBand = (kind, ...children) => make('tr', {class: `band ${kind}`},
  make(kind === 'case' ? 'th' : 'td', {colspan: String(run.columns.length + 1)}, make('div', {}, ...children)));

/**
 * A case's name, a row that names its axes, and some of its rows.
 * @param {HTMLElement} block
 * @param {string} name
 * @param {Row[]} rows
 */
function fillBlock(block, name, rows) {
  const axes = rows[0]?.axes.map((pair) => pair[0]) || [];
  const widths = axes.map((axis, i) => Math.max(axis.length, ...rows.map((row) => row.axes[i]?.[1].length || 0)));
  block.style.setProperty('--axes', widths.map((width) => `minmax(0, ${width + 2}ch)`).join(' '));
  /** @type {(scope: string, texts: string[]) => HTMLElement} */
  const labels = (scope, texts) => make('th', {scope},
    make('div', {class: 'labels'}, ...texts.map((text) => make('span', {}, ...highlighted(text + ' ')))));
  block.replaceChildren(drawBand('case', make('strong', {}, ...highlighted(name)), ' ', make('span', {}, ...highlighted(titles.get(name) || ''))));
  if (axes.length) block.append(make('tr', {class: 'axes'}, labels('col', axes)));
  for (const row of rows) {
    block.append(make('tr', {}, labels('row', row.axes.map((pair) => pair[1])), ...row.cells.map(drawTile)));
    const line = row.cells.map((cell) => cell && wanted.has(cell) && foundLine(cell)).find(Boolean);
    if (line) block.append(drawBand('match', ...highlighted(line)));
  }
}

/**
 * @param {string} name
 * @param {Row[]} rows
 */
function drawBlock(name, rows) {
  const block = make('tbody', {});
  const draw = () => {
    pending.delete(block);
    nearWindow.unobserve(block);
    fillBlock(block, name, rows);
  };
  if (run.cells.length <= SMALL_RUN || tiles.size < CELLS_AT_ONCE) {
    draw();
  } else {
    block.append(make('tr', {}, make('td', {style: `height: ${(rows.length + 2) * ROW_PIXELS}px`})));
    pending.set(block, {rows, draw});
    nearWindow.observe(block);
  }
  return block;
}

/**
 * The rows in which some cell passes the filters. Their other cells stay, for comparison.
 * @param {Cell[]} cells of one case
 * @returns {Row[]}
 */
const rowsOf = (cells) => groupBy(cells, axesOf).filter((alike) => alike.some((cell) => wanted.has(cell))).map((alike) => ({
  axes: alike[0].axes,
  cells: run.columns.map((_, column) => alike.find((cell) => cell.column === column)),
}));

/** @param {Row} row */
const isSkipped = (row) => row.cells.every((cell) => !cell || cell.verdict === 'skip');

/**
 * Rows that no toolchain ran would crowd out the rest, so they fold into one.
 * @param {string} name
 * @param {Row[]} rows
 */
function drawFold(name, rows) {
  const cells = rows.flatMap((row) => row.cells).filter((cell) => cell !== undefined);
  const unfold = button(`${cells.length} skipped`, () => tileOf(cells[0])?.focus());
  unfold.className = 'folded';
  unfold.tabIndex = -1;
  const reasons = [...new Set(cells.map((cell) => cell.reason))].join('; ');
  folded.add(name);
  return make('tbody', {}, drawBand('fold', unfold, ' ', make('small', {}, reasons)));
}

/**
 * @param {HTMLElement} table
 * @param {Cell[]} cells of one case
 */
function appendCase(table, cells) {
  const name = cells[0].case;
  const all = rowsOf(cells);
  const showsSkips = unfolded.has(name) || view.find || view.verdicts.includes('skip');
  const rows = showsSkips ? all : all.filter((row) => !isSkipped(row));
  for (let first = 0; first === 0 || first < rows.length; first += BLOCK_ROWS) {
    table.append(drawBlock(name, rows.slice(first, first + BLOCK_ROWS)));
  }
  if (rows.length < all.length) table.append(drawFold(name, all.filter(isSkipped)));
}

/** @param {Cell[]} cells */
function drawMatrix(cells) {
  wanted = new Set(cells);
  tiles.clear();
  pending.clear();
  folded.clear();
  nearWindow.disconnect();
  const table = byId('matrix');
  if (!cells.length) {
    table.replaceChildren(make('caption', {}, run.cells.length ? 'No cell matches these filters.' : 'This run has no cells.'));
    return;
  }
  const headings = run.columns.map((name) => make('th', {scope: 'col'}, name));
  table.replaceChildren(make('thead', {}, make('tr', {}, make('th', {scope: 'col'}, 'Case and axes'), ...headings)));
  const ranks = new Map(groupBy(cells, (cell) => cell.case)
    .map((own) => [own[0].case, own.reduce((least, cell) => Math.min(least, rankOf(cell)), Infinity)]));
  /** @param {Cell[]} own */
  const rank = (own) => ranks.get(own[0].case) || 0;
  const cases = groupBy(run.cells.filter((cell) => ranks.has(cell.case)), (cell) => cell.case);
  for (const own of cases.sort((a, b) => rank(a) - rank(b))) appendCase(table, own);
  moveTabStop(/** @type {HTMLElement} */ (table.querySelector('.tile.open') || table.querySelector('a, button')));
}

/** @param {Cell} cell */
function tileOf(cell) {
  if (cell.verdict === 'skip' && !tiles.has(cell) && folded.has(cell.case)) {
    unfolded.add(cell.case);
    drawResults();
  }
  for (const block of pending.values()) if (block.rows.some((row) => row.cells[cell.column] === cell)) block.draw();
  return tiles.get(cell);
}

/**
 * The blocks around TILE get their real heights first, or drawing them would push it out of sight.
 * @param {HTMLElement} tile
 */
function centreOn(tile) {
  const {top} = tile.getBoundingClientRect();
  const near = [...pending].filter(([block]) => Math.abs(block.getBoundingClientRect().top - top) < 2 * NEAR_PIXELS);
  for (const [, block] of near) block.draw();
  tile.scrollIntoView({block: 'center', inline: 'nearest'});
}

const columnHeads = () => [...byId('matrix').querySelectorAll('thead th')].map((th) => th.getBoundingClientRect());

/** Those that are cut off, or out of sight, at the right. */
function columnsBeyond() {
  const edge = sheet.getBoundingClientRect().left + sheet.clientWidth;
  return columnHeads().filter((head) => head.right > edge + 2);
}

function hintAtColumns() {
  const count = columnsBeyond().length;
  byId('sideways').hidden = !count && !sheet.scrollLeft;
  byId('further').textContent = count ? `${counted(count, 'more column')} →` : '← Back to the first column';
}

/** Brings the first column that was not wholly in view to the left edge, so that none is skipped. */
function showFurtherColumns() {
  const [next] = columnsBeyond();
  sheet.scrollLeft = next ? sheet.scrollLeft + next.left - sheet.getBoundingClientRect().left - columnHeads()[0].width : 0;
}

function drawResults() {
  runSearch();
  const candidates = found.cells.filter((cell) => !view.family || familyOf(cell) === view.family);
  const cells = candidates.filter((cell) => !view.verdicts.length || view.verdicts.includes(cell.verdict));
  updateFilters(candidates, cells);
  byId('surprises').replaceChildren(...drawSurprises(cells), ...drawUnconfirmed(cells), ...drawPredictions(cells));
  drawMatrix(cells);
  hintAtColumns();
}
