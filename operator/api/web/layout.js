// Positions a graph's boxes and lines. Steps flow downwards, and a step's box holds the steps within it.

export const CARD = { width: 248, height: 58 };
const GAP = { x: 18, y: 28 };
const PADDING = 14;
const CAPTION = 24;
/** The room that a line takes in a row that it only passes through. */
const LANE = 6;
/** Steps that have no order among them wrap at this many. */
const COLUMNS = 3;

/**
 * @template S
 * @typedef {object} Drawing Positions count from the drawing's top left corner.
 * @property {number} width
 * @property {number} height
 * @property {{step: S, x: number, y: number, width: number, height: number}[]} boxes
 * @property {{step: S, points: number[][]}[]} lines Each line ends at its step.
 * @property {{text: string, x: number, y: number, width: number}[]} captions
 */

/** @template S @returns {Drawing<S>} */
const blank = (width = 0, height = 0) => ({ width, height, boxes: [], lines: [], captions: [] });

/** @template S @param {Drawing<S>} whole @param {Drawing<S>} part @param {number} x @param {number} y */
function place(whole, part, x, y) {
  for (const box of part.boxes) whole.boxes.push({ ...box, x: box.x + x, y: box.y + y });
  for (const caption of part.captions) whole.captions.push({ ...caption, x: caption.x + x, y: caption.y + y });
  for (const line of part.lines) whole.lines.push({ ...line, points: line.points.map(([a, b]) => [a + x, b + y]) });
}

/** @template {Outline} S @param {S[]} steps */
export function layout(steps) {
  const children = Map.groupBy(steps, (step) => step.parent);
  return within(undefined);

  /** The steps of `parent`, and under them its `catch` and its `finally`. @param {string | undefined} parent */
  function within(parent) {
    const parts = [...Map.groupBy(children.get(parent) ?? [], (step) => step.part)];
    const drawn = parts.map(([part, siblings]) => ({ part, drawing: arrange(siblings, box) }));
    /** @type {Drawing<S>} */
    const whole = blank(Math.max(0, ...drawn.map(({ drawing }) => drawing.width)));
    for (const { part, drawing } of drawn) {
      if (whole.height) whole.height += PADDING;
      if (part !== "Steps") {
        whole.captions.push({ text: part.toLowerCase(), x: 0, y: whole.height, width: whole.width });
        whole.height += CAPTION;
      }
      place(whole, drawing, (whole.width - drawing.width) / 2, whole.height);
      whole.height += drawing.height;
    }
    return whole;
  }

  /** @param {S} step @returns {Drawing<S>} */
  function box(step) {
    const inner = within(step.name);
    const padding = inner.height ? 2 * PADDING : 0;
    /** @type {Drawing<S>} */
    const whole = blank(Math.max(CARD.width, inner.width + padding), CARD.height + inner.height + padding);
    whole.boxes.push({ step, x: 0, y: 0, width: whole.width, height: whole.height });
    place(whole, inner, PADDING, CARD.height + PADDING);
    return whole;
  }
}

/**
 * @template S
 * @typedef {{step: S, drawing: Drawing<S>, above: Cell<S>[], x: number, y: number, bottom: number}} Cell
 * A cell's lines start at `x` and `y`, and run straight down to the `bottom` of the cell's row.
 */

/**
 * Puts each step in the row below the last that it needs. A line that skips a row gets an empty cell there.
 * @template {Outline} S @param {S[]} siblings @param {(step: S) => Drawing<S>} draw
 */
function rows(siblings, draw) {
  const isOrdered = siblings.some((step) => step.needs.length);
  const named = new Map(siblings.map((step, index) => [step.name, index]));
  /** @type {Cell<S>[][]} */
  const all = [];
  /** Each step's row, its cell, and the empty cells below that. @type {{row: number, cells: Cell<S>[]}[]} */
  const placed = [];
  const add = (/** @type {number} */ row, /** @type {Pick<Cell<S>, "step" | "drawing" | "above">} */ content) => {
    const cell = { ...content, x: 0, y: 0, bottom: 0 };
    (all[row] ??= []).push(cell);
    return cell;
  };
  /** @param {number} index @returns {{row: number, cells: Cell<S>[]}} */
  const visit = (index) => {
    if (placed[index]) return placed[index];
    const step = siblings[index];
    const needed = step.needs.map((name) => visit(named.get(name) ?? 0));
    const row = isOrdered ? Math.max(0, ...needed.map((need) => need.row + 1)) : Math.floor(index / COLUMNS);
    const above = needed.map(({ row: from, cells }) => {
      while (from + cells.length < row) {
        cells.push(add(from + cells.length, { step, drawing: blank(LANE), above: cells.slice(-1) }));
      }
      return cells[row - from - 1];
    });
    return (placed[index] = { row, cells: [add(row, { step, drawing: draw(step), above })] });
  };
  siblings.forEach((_, index) => visit(index));
  return all;
}

/** @template {Outline} S @param {S[]} siblings @param {(step: S) => Drawing<S>} draw */
function arrange(siblings, draw) {
  const all = rows(siblings, draw);
  const widthOf = (/** @type {Cell<S>[]} */ row) => row.reduce((sum, cell) => sum + cell.drawing.width + GAP.x, -GAP.x);
  const meanParentX = (/** @type {Cell<S>} */ { above }) => above.reduce((sum, cell) => sum + cell.x / above.length, 0);
  /** @type {Drawing<S>} */
  const whole = blank(Math.max(...all.map(widthOf)), -GAP.y);
  for (const row of all) {
    const y = whole.height + GAP.y;
    whole.height = y + Math.max(...row.map((cell) => cell.drawing.height));
    let x = (whole.width - widthOf(row)) / 2;
    // Steps are sorted to lie under the steps that they need, so that few lines cross.
    for (const cell of row.toSorted((a, b) => meanParentX(a) - meanParentX(b))) {
      const { step, drawing } = cell;
      Object.assign(cell, { x: x + drawing.width / 2, y: y + drawing.height, bottom: whole.height });
      place(whole, drawing, x, y);
      for (const from of cell.above) {
        whole.lines.push({
          step,
          points: [
            [from.x, from.y],
            [from.x, from.bottom],
            [cell.x, y],
          ],
        });
      }
      x += drawing.width + GAP.x;
    }
  }
  return whole;
}
