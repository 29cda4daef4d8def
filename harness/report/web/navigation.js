// Follows the address, the keyboard and the mouse, and starts the page.

/** Whether the latest single click was on a link to a cell. */
let clickOpenedCell = false;

/**
 * Text wraps anew when the pane opens or closes, so this scrolls ANCHOR back to the height that it had.
 * @param {HTMLElement | undefined} anchor
 */
function drawPaneInPlace(anchor) {
  const before = anchor?.getBoundingClientRect().top || 0;
  drawPane();
  if (anchor?.isConnected) sheet.scrollTop += anchor.getBoundingClientRect().top - before;
}

/** @param {boolean} [isFirst] */
function followAddress(isFirst) {
  const filters = addressOf({...view, cell: ''});
  const previous = cellsByName.get(view.cell);
  view = readAddress();
  if (isFirst || addressOf({...view, cell: ''}) !== filters) drawResults();
  const cell = cellsByName.get(view.cell);
  const origin = openingLink?.isConnected ? openingLink : previous && tileOf(previous);
  drawPaneInPlace(origin);
  if (!cell) {
    if (view.cell) byId('notice').scrollIntoView({block: 'nearest'});
    else if (previous) (origin || sheet).focus();
    return;
  }
  const tile = tileOf(cell);
  if (tile && openingLink === tile) tile.scrollIntoView({block: 'nearest', inline: 'nearest'});
  else if (tile && !openingLink?.isConnected) centreOn(tile);
  pane.scrollTop = 0;
  pane.focus();
}

/**
 * The next cell, or button for folded rows, in the direction of an arrow key.
 * @param {HTMLElement} from
 * @param {string} key
 */
function neighbourOf(from, key) {
  const column = from.closest('td')?.cellIndex || 1;
  const sideways = key === 'ArrowLeft' || key === 'ArrowRight';
  const line = sideways ? from.closest('tr')?.querySelectorAll('a') : byId('matrix').querySelectorAll(`td:nth-child(${column + 1}) a, .folded`);
  const stops = /** @type {HTMLElement[]} */ ([...(line || [])]);
  return stops[stops.indexOf(from) + (key === 'ArrowLeft' || key === 'ArrowUp' ? -1 : 1)];
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === 'Escape' && !pane.hidden) closePane();
  else if (event.key === '/' && target !== search) search.focus();
  else if (event.key.startsWith('Arrow') && target.matches('.tile, .folded')) neighbourOf(target, event.key)?.focus();
  else return;
  event.preventDefault();
}

/**
 * The first click of a double click opens the pane, which puts something else under the pointer.
 * @param {MouseEvent} event
 */
function dropSecondClick(event) {
  if (event.detail < 2 || !clickOpenedCell) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const link = /** @type {HTMLElement} */ (event.target).closest('a');
  clickOpenedCell = Boolean(link?.getAttribute('href')?.startsWith('#'));
  if (!link || !clickOpenedCell) return;
  openingLink = pane.contains(link) ? undefined : link;
  // The address does not change for the cell that is open already.
  if (link.hash === location.hash) pane.focus();
}

document.addEventListener('keydown', onKey);
document.addEventListener('mousedown', dropSecondClick, true);
document.addEventListener('click', dropSecondClick, true);
document.addEventListener('click', onClick, true);
byId('matrix').addEventListener('focusin', (event) => moveTabStop(/** @type {HTMLElement} */ (event.target)));
window.addEventListener('hashchange', () => {
  if (readAddress().cell && openingLink instanceof HTMLAnchorElement && openingLink.hash !== location.hash) openingLink = undefined;
  followAddress();
});
sheet.addEventListener('scroll', hintAtColumns, {passive: true});
new ResizeObserver(hintAtColumns).observe(sheet);
byId('further').onclick = showFurtherColumns;
byId('matrix').style.setProperty('--columns', String(run.columns.length));
byId('matrix').classList.toggle('narrow', run.columns.length > WIDE_COLUMNS);
setUpFilters();
drawNotesAndLegend();
sheet.focus();
followAddress(true);
