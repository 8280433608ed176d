// On a phone, whatever a picture has to the right of its board goes below it, so the board is larger.

const MARGIN = 6;
const LEAST_GAIN = 0.15;

/** Move the side of a picture, if a clear line parts it from the places. Return the new view box. */
export function stacked(picture, places, [left, top, width, height]) {
  const unchanged = [left, top, width, height];
  if (!places.childElementCount) return unchanged;
  const [background, ...shapes] = picture.children;
  const boxes = shapes.map((shape) => ({ shape, box: shape.getBBox() }));
  boxes.sort((a, b) => a.box.x - b.box.x);

  const board = places.getBBox();
  let cut = board.x + board.width;
  const side = [];
  const captions = [];
  for (const { shape, box } of boxes) {
    if (box.x >= cut + MARGIN) side.push({ shape, box });
    else if (shape.matches("text") && box.y > board.y + board.height) captions.push({ shape, box });
    else cut = Math.max(cut, box.x + box.width);
  }
  if (!side.length || left + width - cut < width * LEAST_GAIN) return unchanged;

  const newWidth = Math.max(cut, left + bounds(side).width + 2 * MARGIN) + MARGIN - left;
  for (const { shape, box } of captions) {
    if (box.x + box.width <= left + newWidth) continue;
    const squeezed = shape.cloneNode(true);
    squeezed.setAttribute("textLength", Math.max(1, left + newWidth - MARGIN - box.x));
    squeezed.setAttribute("lengthAdjust", "spacingAndGlyphs");
    shape.replaceWith(squeezed);
  }
  const columns = 2 * bounds(side).width + 4 * MARGIN < newWidth ? halves(side) : [side];
  columns.forEach((column, index) => {
    const x = left + 2 * MARGIN + (index * newWidth) / 2 - bounds(side).x;
    const group = picture.appendChild(picture.cloneNode());
    group.setAttribute("transform", `translate(${x} ${top + height - bounds(column).y})`);
    const members = new Set(column.map(({ shape }) => shape));
    group.append(...shapes.filter((shape) => members.has(shape))); // in the order of drawing
  });
  const newHeight = height + Math.max(...columns.map((column) => bounds(column).height)) + MARGIN;
  const backing = background.cloneNode(); // the original is kept for when the window widens
  backing.setAttribute("width", newWidth);
  backing.setAttribute("height", newHeight);
  background.replaceWith(backing);
  return [left, top, newWidth, newHeight];
}

function bounds(items) {
  const x = Math.min(...items.map(({ box }) => box.x));
  const y = Math.min(...items.map(({ box }) => box.y));
  const width = Math.max(...items.map(({ box }) => box.x + box.width)) - x;
  return { x, y, width, height: Math.max(...items.map(({ box }) => box.y + box.height)) - y };
}

/** Part a column near its middle, above a shape at its left edge, as a heading is. */
function halves(items) {
  const { x, y, height } = bounds(items);
  const sorted = [...items].sort((a, b) => a.box.y - b.box.y);
  const miss = (index) => Math.abs(sorted[index].box.y - y - height / 2);
  let [best, bottom] = [0, y];
  sorted.forEach(({ box }, index) => {
    const clear = box.y > bottom && box.x < x + MARGIN;
    if (clear && miss(index) < miss(best)) best = index;
    bottom = Math.max(bottom, box.y + box.height);
  });
  return best ? [sorted.slice(0, best), sorted.slice(best)] : [items];
}
