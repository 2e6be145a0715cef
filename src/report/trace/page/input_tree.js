// Draws a binary tree from the input, highlighting the current call's node and the path down to it.
/* global shape, trees, calls, steps, pathTo */
/* exported drawInputTree */

// Of a larger tree, only a part is drawn, starting a little above the current node.
const MOST_WHOLE_NODES = 20;
const MOST_WHOLE_LEVELS = 7;
const LEVELS_ABOVE = 2;
const LEVELS_OF_PART = 4;
const [NODE_RADIUS, NODE_LEVEL, NODE_LETTER] = [11, 34, 7.3];

for (const tree of trees) {
  tree.nodes = tree.nodes.map(([value, children]) => ({ text: `${value}`, children, level: 0 }));
  // The nodes are in level order, so a parent's level is set before its children's.
  tree.nodes.forEach((node, parent) => {
    for (const child of node.children) if (child !== null) Object.assign(tree.nodes[child], { parent, level: node.level + 1 });
  });
}

function drawInputTree(index, position) {
  const { name, nodes } = trees[index];
  const nodesOf = (call) => call.nodes.filter(([tree]) => tree === index).map(([, node]) => node);
  const open = pathTo(position);
  const path = new Set([...open].flatMap(nodesOf));
  const current = open.size > 0 ? nodesOf(calls[steps[position].call]) : [];

  const isWhole = nodes.length <= MOST_WHOLE_NODES && nodes.at(-1).level < MOST_WHOLE_LEVELS;
  let top = isWhole ? 0 : ([...path][0] ?? 0);
  for (let above = 0; above < LEVELS_ABOVE; above++) top = nodes[top].parent ?? top;
  const levels = isWhole ? MOST_WHOLE_LEVELS : LEVELS_OF_PART;
  const places = new Map();
  let width = 2;
  const place = (at, level) => {
    if (at === null || level === levels) return;
    const half = Math.max(NODE_RADIUS, (nodes[at].text.length * NODE_LETTER) / 2 + 4);
    place(nodes[at].children[0], level + 1);
    places.set(at, { x: width + half, y: (level + 0.5) * NODE_LEVEL, half });
    width += 2 * half + 2;
    place(nodes[at].children[1], level + 1);
  };
  place(top, 0);

  const [edges, drawn] = [[], []];
  for (const [at, { x, y, half }] of places) {
    const { text, children, parent } = nodes[at];
    const line = (to, sort) => edges.push(shape("path", { class: `edges ${sort}`, d: `M${x} ${y}L${to.x} ${to.y}` }));
    // An edge to a node that is out of view is drawn as a short stub.
    if (parent !== undefined) line(places.get(parent) ?? { x, y: 0 }, path.has(at) && path.has(parent) ? "open" : "");
    children.forEach((child, side) => child === null || places.has(child) || line({ x: x + 16 * side - 8, y: y + 17 }, ""));
    const names = ["input-node", path.has(at) ? "open" : "", current.includes(at) ? "current" : ""];
    const box = { x: x - half, y: y - NODE_RADIUS, width: 2 * half, height: 2 * NODE_RADIUS, rx: NODE_RADIUS };
    drawn.push(shape("g", { class: names.join(" ") }, shape("rect", box), shape("text", { x, y }, text)));
  }
  const height = Math.max(...[...places.values()].map(({ y }) => y)) + NODE_LEVEL / 2;
  const label = `The tree ${name}${current.map((at) => `, at ${nodes[at].text}`).join("")}`;
  const size = { width, height, viewBox: `0 0 ${width} ${height}` };
  const drawing = shape("svg", { class: "input-tree", role: "img", "aria-label": label, ...size }, ...edges, ...drawn);
  return { drawing, caption: places.size < nodes.length ? `${name}: ${places.size} of ${nodes.length} nodes` : name };
}
