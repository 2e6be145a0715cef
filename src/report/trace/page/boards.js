// Draws boards: variables that are grids, and overlays, which are variables whose items are cells.
/* global element, values, steps */
/* exported drawGrid, drawOverlay */

const isSameCell = (one, other) => one?.[0] === other[0] && one?.[1] === other[1];

/** `cellAt` gives a cell's `glyph`, the `verb` of its change, and whether it `isChosen`, `isGone` or `isLeft`. */
function drawBoard(looks, [height, width], cursor, cellAt) {
  const [boxRows, boxCols] = looks.boxes ?? [Infinity, Infinity];
  const board = element("div", "board");
  board.style.setProperty("--side", Math.max(height, width));
  board.style.gridTemplateColumns = `repeat(${width}, 1fr)`;
  for (let row = 0; row < height; row++) {
    for (let col = 0; col < width; col++) {
      const { glyph, verb, isChosen, isGone, isLeft } = cellAt(row, col);
      const beneath = looks.beneath?.[row][col];
      // A plain visited mark only shades its cell, so that the input beneath can still be read.
      const isShaded = glyph === "●" && beneath !== undefined && beneath !== "·" && beneath !== "█";
      const isBlank = glyph === "" || glyph === "·";
      const drawn = isBlank || isShaded ? (beneath ?? glyph) : glyph;
      const marks = {
        wall: drawn === "█",
        faint: isBlank,
        chosen: isChosen && !isBlank,
        shaded: isShaded && !isGone,
        gone: isGone,
        left: isLeft,
        here: isSameCell(cursor, [row, col]),
        "box-top": row > 0 && row % boxRows === 0,
        "box-left": col > 0 && col % boxCols === 0,
      };
      const names = ["cell", verb ?? "", ...Object.keys(marks).filter((name) => marks[name])];
      board.append(element("div", names.join(" "), marks.wall ? "" : drawn));
    }
  }
  return board;
}

/** `now`, `before` and `first` are the variable's rows at this step, the one before, and its first. */
function drawGrid(looks, { now, before, first }, moves, left, cursor) {
  const glyphs = new Map(looks.glyphs);
  const glyphOf = (rows, row, col) => glyphs.get(rows[row][col]) ?? rows[row][col];
  const isBlank = (glyph) => glyph === "" || glyph === "·";
  return drawBoard(looks, [now.length, now[0].length], looks.isByCell ? cursor : null, (row, col) => {
    const [glyph, old] = [glyphOf(now, row, col), glyphOf(before, row, col)];
    // A move may replace a whole row. It then applies to the cells of that row that changed.
    const isOfRow = ({ place }) => place.length === 1 && place[0] === row;
    const ofRow = moves.filter(isOfRow).filter(() => glyph !== old && !(isBlank(glyph) && isBlank(old)));
    const move = moves.find(({ place }) => isSameCell(place, [row, col])) ??
      ofRow.find(({ sign }) => (sign === "−") === isBlank(glyph));
    const isGone = move?.verb === "undo" && isBlank(glyph) && !isBlank(old);
    const isLeft = left.some((it) => isSameCell(it.place, [row, col]) || (isOfRow(it) && !isBlank(glyph)));
    return { glyph: isGone ? old : glyph, verb: move?.verb, isGone, isLeft, isChosen: now[row][col] !== first[row][col] };
  });
}

/** `index` is the overlay's position in `overlays`, and `moves` are the changes to its variable. */
function drawOverlay(overlay, index, position, moves, left, cursor) {
  const cellsAt = (step) => new Set(values[steps[step].cells[index]]?.cells.map(String));
  const [now, before] = [cellsAt(position), cellsAt(Math.max(0, position - 1))];
  return drawBoard(overlay, overlay.size, cursor, (row, col) => {
    const [is, was] = [now, before].map((cells) => cells.has(`${row},${col}`));
    // A piece's cell is computed from the whole variable, so moves do not name it.
    const ofPiece = () => moves.find(({ verb }) => is !== was && verb === (is ? "choose" : "undo"));
    const move = overlay.piece ? ofPiece() : moves.findLast(({ cell }) => isSameCell(cell, [row, col]));
    const isGone = !is && move?.verb === "undo";
    const isLeft = left.some(({ cell }) => isSameCell(cell, [row, col]));
    return { glyph: is || isGone ? (overlay.piece ?? "●") : "", verb: move?.verb, isGone, isLeft, isChosen: is };
  });
}
