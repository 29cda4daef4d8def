// The pane that shows one cell.

const NEAREST_LISTED = 3;

/** Headings for the labels that the terminal report gives to a cell's details. */
const DETAIL_HEADINGS = new Map([['line', 'Message'], ['device', 'Device said'], ['axis', 'When'], ['see', 'Reference'],
  ['on device', 'Expected on a GPU']]);

/** @param {string} word */
const quoted = (word) => (/^[\w+=,.:/@%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** The run may have been moved with its page, so the page's folder is tried before the recorded one. */
function changeFolder() {
  const here = location.protocol === 'file:' ? decodeURIComponent(location.pathname).replace(/\/[^/]*$/, '') : run.folder;
  const recorded = `cd ${quoted(run.folder)} || exit`;
  return here === run.folder ? recorded : `cd ${quoted(here)} && test -e journal.jsonl || ${recorded}`;
}

/**
 * All of a cell's commands, in a subshell so that the reader's own shell is not changed.
 * @param {Cell} cell
 */
function drawScript(cell) {
  const commands = cell.steps.map((id) => run.steps[id].command).join(' &&\n');
  const script = make('pre', {id: 'script', class: 'command'},
    ...prose(['(', changeFolder(), ...run.hosts[cell.host].setup, commands, ')'].join('\n')));
  const copy = button('Copy', () => {
    getSelection()?.selectAllChildren(script);
    navigator.clipboard?.writeText(script.textContent || '').then(() => (copy.textContent = 'Copied'), () => {});
  });
  return [make('h3', {}, 'To repeat these steps, paste this into a shell ', copy), script];
}

/**
 * The lines to mark. Where the failure's own message is known, the errors that merely follow from it are left unmarked.
 * @param {Cell} cell
 * @param {string[]} lines
 * @param {number[]} marks
 */
function marksOf(cell, lines, marks) {
  const own = marks.filter((i) => cell.message && lines[i].includes(cell.message.trim()));
  return own.length ? own : marks;
}

/**
 * @param {Cell} cell
 * @param {number} id
 */
function drawStep(cell, id) {
  const step = run.steps[id];
  const block = make('details', {}, make('summary', {}, step.title), make('pre', {class: 'command'}, ...highlighted('$ ' + step.command)));
  if (step.output) {
    const lines = step.output.split('\n');
    const marks = marksOf(cell, lines, step.marks || []);
    block.append(make('pre', {class: 'output'}, ...lines.flatMap((line, i) =>
      [...(marks.includes(i) ? [make('mark', {}, ...highlighted(line))] : highlighted(line)), '\n'])));
  }
  if (step.log) block.append(make('p', {}, 'This output is shortened. The whole log is ', make('a', {href: step.log}, step.log), '.'));
  block.toggleAttribute('open', id === cell.decider || block.querySelector('.found') !== null);
  return block;
}

/** @type {(cell: Cell, other: Cell) => string[]} OTHER's values of the axes in which it differs */
const differences = (cell, other) => other.axes.filter((pair, i) => pair[1] !== cell.axes[i]?.[1]).map((pair) => pair.join('='));

/**
 * The working cells of the same case and toolchain that differ from the failed CELL in the fewest axes.
 * A cell that was only built cannot show that a failure at run time is gone.
 * @param {Cell} cell
 */
function nearestWorking(cell) {
  const working = run.cells.filter((other) =>
    other.case === cell.case && other.column === cell.column && other.works && (other.ran || !cell.ran));
  const least = working.reduce((fewest, other) => Math.min(fewest, differences(cell, other).length), Infinity);
  return working.filter((other) => differences(cell, other).length === least).slice(0, NEAREST_LISTED);
}

/**
 * @param {string} heading
 * @param {(Node | string)[]} value
 */
const drawFact = (heading, ...value) => (value.length ? [make('dt', {}, heading), make('dd', {}, ...value)] : []);

/** @param {[string, string, boolean?]} detail */
function drawDetail([label, text, isOutput]) {
  const heading = DETAIL_HEADINGS.get(label) || label[0].toUpperCase() + label.slice(1);
  if (isOutput) return drawFact(heading, make('pre', {}, ...highlighted(text)));
  if (/^https?:\/\/\S+$/.test(text)) return drawFact(heading, make('a', {href: text, rel: 'noreferrer'}, text));
  return drawFact(heading, ...highlighted(text));
}

/** @param {Cell} cell */
function drawFacts(cell) {
  /** @type {(other: Cell, text: string) => HTMLElement} */
  const relative = (other, text) => make('span', {class: 'relative'}, badge(verdictOf(other)), ' ', linkTo(other, text), ' ' + outcomeOf(other));
  /** @param {Cell} other */
  const variant = (other) => relative(other, differences(cell, other).join(', '));
  const nearest = cell.brief ? nearestWorking(cell) : [];
  const control = cellsByName.get(cell.control || '');
  const twins = run.cells.filter((other) => other !== cell && other.case === cell.case && axesOf(other) === axesOf(cell));
  return make('dl', {},
    ...(cell.details || []).flatMap(drawDetail),
    ...drawFact(nearest.some((other) => other.verdict === 'no-device') ? 'No failure with' : 'Works with', ...nearest.map(variant)),
    ...(control && !nearest.includes(control)
      ? drawFact('Control', variant(control), make('span', {class: 'faint'}, 'This is the variant of the case that is meant to work.')) : []),
    ...drawFact('Other toolchains', ...twins.map((twin) => relative(twin, run.columns[twin.column]))),
    ...drawFact('Versions', run.hosts[cell.host].versions),
    ...drawFact('Device', run.hosts[cell.host].device));
}

function closePane() {
  history.pushState(null, '', addressOf({...view, cell: ''}));
  followAddress();
}

function drawPane() {
  const cell = cellsByName.get(view.cell);
  byId('notice').hidden = !view.cell || Boolean(cell);
  byId('notice').textContent = byId('notice').hidden ? '' : `This run has no cell ${view.cell}.`;
  document.querySelector('.tile.open')?.classList.remove('open');
  pane.hidden = !cell;
  if (!cell) return;
  const tile = tileOf(cell);
  tile?.classList.add('open');
  if (tile) moveTabStop(tile);
  // A line may break after any part of the name.
  const name = cell.name.split(/(?<=[/,])/).map((part) => make('span', {class: 'flag'}, ...highlighted(part)));
  pane.replaceChildren(
    button('Close', closePane),
    make('h2', {}, ...name),
    make('p', {}, ...highlighted(titles.get(cell.case) || '')),
    make('p', {}, badge(verdictOf(cell)), ' ', make('strong', {}, outcomeOf(cell)), ...highlighted(': ' + cell.reason)),
    drawFacts(cell),
    ...cell.steps.map((id) => drawStep(cell, id)),
    ...(cell.steps.length ? drawScript(cell) : []));
}
