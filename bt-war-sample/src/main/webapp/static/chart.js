const [LEFT, RIGHT, TOP, BOTTOM] = [46, 474, 10, 194];
const LONGEST_STEP_MS = 1500;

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

// Splits the samples wherever a figure is missing or time has jumped, so that no line crosses what was not measured.
function stretchesOf(samples, name) {
  const stretches = [];
  samples.forEach((sample, index) => {
    if (sample[name] === null) return;
    const previous = samples[index - 1];
    if (!previous || previous[name] === null || sample.at - previous.at > LONGEST_STEP_MS) stretches.push([]);
    stretches.at(-1).push(sample);
  });
  return stretches;
}

// Draws the named figures of the samples as filled lines. The last sample is at the right edge.
export function drawChart(svg, samples, names, historyMs) {
  if (samples.length === 0) return svg.replaceChildren();
  const top = scaleFor(Math.max(...samples.flatMap(sample => names.map(name => sample[name]))));
  const x = sample => RIGHT - (RIGHT - LEFT) * (samples.at(-1).at - sample.at) / historyMs;
  const y = value => BOTTOM - (BOTTOM - TOP) * value / top;
  const grid = [0, 1, 2, 3, 4].map(step => top * step / 4).flatMap(value => [
    element('line', {x1: LEFT, x2: RIGHT, y1: y(value), y2: y(value)}),
    element('text', {x: LEFT - 8, y: y(value) + 4, 'text-anchor': 'end'}, value < 1000 ? value : `${value / 1000}k`),
  ]);
  const lines = names.flatMap(name => stretchesOf(samples, name).flatMap(stretch => {
    // The first point comes twice, so that a stretch of one shows as a dot.
    const points = [stretch[0], ...stretch].map(sample => `${x(sample)},${y(sample[name])}`).join(' ');
    return [
      element('polygon', {class: name, points: `${x(stretch[0])},${BOTTOM} ${points} ${x(stretch.at(-1))},${BOTTOM}`}),
      element('polyline', {class: name, points}),
    ];
  }));
  svg.replaceChildren(
    ...grid,
    ...lines,
    element('text', {x: LEFT, y: BOTTOM + 20}, `${historyMs / 1000} s ago`),
    element('text', {x: RIGHT, y: BOTTOM + 20, 'text-anchor': 'end'}, 'now'),
  );
}
