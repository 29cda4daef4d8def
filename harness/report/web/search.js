// The search: which cells match, and where.

/** @typedef {{pattern: RegExp, axis?: [string, string]}} Term A phrase, a word, or AXIS=VALUE. */

// The characters that are shown before a match in a long line.
const LEAD_IN = 40;
const WORD_CHARACTER = '[\\p{L}\\p{N}]';
const axisNames = new Set(run.cells.flatMap((cell) => cell.axes.map((pair) => pair[0].toLowerCase())));

/** @type {{cells: Cell[], terms: Term[], isPartial: boolean}} the result for `view.find` */
let found = {cells: run.cells, terms: [], isPartial: false};

/**
 * Compilers print straight or curly quotes according to the locale, and word processors change them.
 * @param {string} text
 * @param {boolean} isWhole whether it must not be part of a longer word
 * @returns {Term}
 */
function termOf(text, isWhole) {
  let source = text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/['`‘’]/g, "['`‘’]").replace(/["“”]/g, '["“”]').replaceAll(' ', '[ \\t]+');
  if (isWhole && /^[\p{L}\p{N}]/u.test(text)) source = `(?<!${WORD_CHARACTER})${source}`;
  if (isWhole && /[\p{L}\p{N}]$/u.test(text)) source += `(?!${WORD_CHARACTER})`;
  const [, name, value] = /^([^=\s]+)=(\S+)$/.exec(text) || [];
  return {pattern: new RegExp(source, 'iu'), axis: isWhole && axisNames.has(name) ? [name, value] : undefined};
}

/**
 * @param {Cell} cell
 * @param {RegExp} pattern
 * @returns {string | undefined} the first of the cell's texts that matches
 */
function textMatching(cell, pattern) {
  const steps = cell.steps.map((id) => run.steps[id]);
  return [cell.name, titles.get(cell.case), ...(cell.details || []).map((detail) => detail[1]), `${outcomeOf(cell)}: ${cell.reason}`,
    ...steps.map((step) => step.output), ...steps.map((step) => step.command)].find((text) => text && pattern.test(text));
}

/** @type {(cell: Cell, term: Term) => boolean} */
const matches = (cell, {axis, pattern}) => (axis
  ? cell.axes.some((pair) => pair[0].toLowerCase() === axis[0] && pair[1].toLowerCase() === axis[1])
  : textMatching(cell, pattern) !== undefined);

/** Takes the first reading of the text that finds something: the phrase, all its words, or parts of words. */
function runSearch() {
  const words = view.find.toLowerCase().split(/\s+/).filter(Boolean);
  found = {cells: run.cells, terms: [], isPartial: false};
  if (!words.length) return;
  const readings = words.length > 1 ? [[words.join(' ')], words] : [words];
  for (const isWhole of [true, false]) {
    for (const texts of readings) {
      const terms = texts.map((text) => termOf(text, isWhole));
      found = {cells: run.cells.filter((cell) => terms.every((term) => matches(cell, term))), terms, isPartial: !isWhole};
      if (found.cells.length) return;
    }
  }
}

/**
 * TEXT for the page, with what the search found in it highlighted.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
function highlighted(text) {
  if (!found.terms.length) return prose(text);
  const pieces = text.split(new RegExp(`(${found.terms.map((term) => term.pattern.source).join('|')})`, 'iu'));
  return pieces.flatMap((piece, i) => (i % 2 ? [make('mark', {class: 'found'}, piece)] : prose(piece)));
}

/**
 * The line in which the search found CELL, unless the matrix shows that text anyway.
 * @param {Cell} cell
 */
function foundLine(cell) {
  for (const {axis, pattern} of found.terms) {
    const text = axis ? undefined : textMatching(cell, pattern);
    if (!text || text === cell.name || text === titles.get(cell.case)) continue;
    const line = text.split('\n').find((each) => pattern.test(each)) || '';
    const start = line.search(pattern) - LEAD_IN;
    return start > 0 ? '…' + line.slice(start) : line;
  }
  return undefined;
}
