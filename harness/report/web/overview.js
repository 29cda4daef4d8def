// What stands above the matrix.

const GROUPS_LISTED = 12;
const CELLS_LISTED = 8;
const PHONE_PIXELS = 600;

// Filters

/**
 * @param {Cell[]} candidates what the other filters leave, which each verdict's button counts
 * @param {Cell[]} cells
 */
function updateFilters(candidates, cells) {
  for (const each of byId('verdicts').querySelectorAll('button')) {
    const count = candidates.filter((cell) => cell.verdict === each.value).length;
    each.setAttribute('aria-pressed', String(view.verdicts.includes(each.value)));
    each.lastChild?.replaceWith(` ${count} ${each.value}`);
  }
  family.value = view.family;
  if (search.value !== view.find) search.value = view.find;
  byId('clear').hidden = !view.verdicts.length && !view.family && !view.find;
  const caveat = found.isPartial && cells.length ? '. No whole word matches, so these match part of a word.' : '';
  byId('shown').textContent = `${cells.length} of ${counted(run.cells.length, 'cell')}${caveat}`;
}

function setUpFilters() {
  for (const verdict of run.verdicts.filter((each) => each.count)) {
    const toggle = make('button', {type: 'button', value: verdict.name, title: verdict.meaning}, badge(verdict), '');
    toggle.onclick = () => {
      const others = view.verdicts.filter((name) => name !== verdict.name);
      refilter({verdicts: others.length < view.verdicts.length ? others : [...others, verdict.name]});
    };
    byId('verdicts').append(toggle);
  }
  for (const name of new Set(run.cells.map(familyOf))) family.append(make('option', {value: name}, name));
  family.onchange = () => refilter({family: family.value});
  search.oninput = () => refilter({find: search.value});
  byId('clear').onclick = () => {
    refilter({verdicts: [], family: '', find: ''});
    search.focus();
  };
  byId('filters').onsubmit = (event) => event.preventDefault();
}

// What needs attention

/**
 * @param {Cell[]} cells with the same verdict and reason
 * @param {string} text
 */
function drawGroup(cells, text) {
  const [first] = cells;
  const oneCase = cells.every((cell) => cell.case === first.case);
  /** @param {Cell} cell */
  const item = (cell) => make('li', {}, linkTo(cell, oneCase ? `${run.columns[cell.column]} ${axesOf(cell)}` : cell.name));
  return make('li', {}, badge(verdictOf(first)), ' ', make('strong', {}, `${cells.length} ${outcomeOf(first)}`),
    oneCase ? ` in ${first.case}` : '', make('span', {class: 'faint'}, ...prose(text)),
    appendSome(make('ul', {class: 'members'}), cells, CELLS_LISTED, item));
}

/** @param {Cell[]} cells */
function drawSurprises(cells) {
  const urgent = cells.filter((cell) => verdictOf(cell).urgent).sort((a, b) => rankOf(a) - rankOf(b));
  if (!urgent.length) return [];
  // An error is the machine's, so errors are grouped across cases.
  const groups = groupBy(urgent, (cell) => [outcomeOf(cell), cell.reason, cell.verdict === 'error' || cell.case].join('\n'));
  /** @param {Cell[]} group */
  const item = (group) => drawGroup(group, [group[0].reason, group[0].separator].filter(Boolean).join('; '));
  return [make('h2', {}, 'Needs attention'), appendSome(make('ul', {}), groups, GROUPS_LISTED, item)];
}

/** @param {Cell[]} cells */
function drawUnconfirmed(cells) {
  const missed = cells.filter((cell) => cell.verdict === 'unconfirmed');
  if (!missed.length) return [];
  const groups = groupBy(missed, (cell) => [cell.reason, cell.case].join('\n'));
  /** @param {Cell[]} group */
  const item = (group) => drawGroup(group, group[0].reason);
  return [make('h2', {}, 'Unconfirmed expectations'), appendSome(make('ul', {}), groups, GROUPS_LISTED, item)];
}

/** @param {Cell[]} cells */
function drawPredictions(cells) {
  const predicted = cells.filter((cell) => detailOf(cell, 'predicted'));
  if (!predicted.length) return [];
  const wrong = predicted.filter((cell) => cell.mispredicted).length;
  /** @param {Cell} cell */
  const textOf = (cell) => detailOf(cell, 'predicted') || '';
  const groups = groupBy(predicted, (cell) => [cell.case, cell.verdict, textOf(cell).split(':')[0]].join('\n'));
  const summary = `Failures predicted from the binaries, but not observed: ${predicted.length}` +
    (wrong ? `, of which ${wrong} then worked on a device` : '');
  return [make('details', wrong ? {open: ''} : {}, make('summary', {}, summary),
    appendSome(make('ul', {}), groups, GROUPS_LISTED, (group) => drawGroup(group, textOf(group[0]))))];
}

function drawNotesAndLegend() {
  const present = run.verdicts.filter((verdict) => verdict.count);
  // On a phone it would fill the screen, and failures matter more.
  byId('legend').toggleAttribute('open', innerWidth > PHONE_PIXELS && !present.some((verdict) => verdict.urgent));
  byId('notes').append(...run.notes.map((note) => make('p', {}, ...prose(note))));
  byId('legend').append(make('dl', {}, ...present.flatMap((verdict) =>
    [make('dt', {}, badge(verdict), ' ' + verdict.name), make('dd', {}, verdict.meaning)])));
}
