const [LEFT, RIGHT, TOP, BOTTOM] = [46, 474, 10, 194];
const STYLES = ['first', 'second'];

function element(name, attributes, text = '') {
  const node = document.createElementNS('http://www.w3.org/2000/svg', name);
  Object.entries(attributes).forEach(([key, value]) => node.setAttribute(key, value));
  node.textContent = text;
  return node;
}

// The lowest round top of the scale that splits into four whole steps.
function scaleFor(highest) {
  for (let magnitude = 1; ; magnitude *= 10) {
    const top = [4, 8, 20].map(base => base * magnitude).find(candidate => candidate >= highest);
    if (top) return top;
  }
}

// Draws each list of numbers as a filled line that ends at the right edge.
export function drawChart(svg, series, slots, seconds) {
  const top = scaleFor(Math.max(...series.flat()));
  const y = value => BOTTOM - (BOTTOM - TOP) * value / top;
  const grid = [0, 1, 2, 3, 4].map(step => top * step / 4).flatMap(value => [
    element('line', {x1: LEFT, x2: RIGHT, y1: y(value), y2: y(value)}),
    element('text', {x: LEFT - 8, y: y(value) + 4, 'text-anchor': 'end'}, value < 1000 ? value : `${value / 1000}k`),
  ]);
  const lines = series.flatMap((values, index) => {
    const x = position => RIGHT - (RIGHT - LEFT) * (values.length - 1 - position) / (slots - 1);
    const points = values.map((value, position) => `${x(position)},${y(value)}`).join(' ');
    return [
      element('polygon', {class: STYLES[index], points: `${x(0)},${BOTTOM} ${points} ${RIGHT},${BOTTOM}`}),
      element('polyline', {class: STYLES[index], points}),
    ];
  });
  svg.replaceChildren(
    ...grid,
    ...lines,
    element('text', {x: LEFT, y: BOTTOM + 20}, `${seconds} s ago`),
    element('text', {x: RIGHT, y: BOTTOM + 20, 'text-anchor': 'end'}, 'now'),
  );
}
