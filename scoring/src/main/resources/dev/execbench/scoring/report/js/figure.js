// The card around a chart, and saving the chart as a file.

/**
 * A card with a chart that can be saved.
 * @param {string} subject whose chart it is, which a saved copy must say for itself
 * @param {() => string} title
 * @param {(width: number) => SVGElement} draw
 * @param {{controls?: Child, note?: string}} extras
 */
function chartCard(subject, title, draw, { controls, note } = {}) {
  const heading = html("h3", { class: "grow" });
  const plot = div("plot");
  let width = 0;
  const redraw = () => {
    heading.textContent = title();
    if (width) refill(plot, fill(draw(width), { role: "group", "aria-label": title() }, []));
  };
  new ResizeObserver(() => {
    if (plot.clientWidth === width) return;
    width = plot.clientWidth;
    requestAnimationFrame(redraw);
  }).observe(plot);
  redraw();
  const save = html(
    "button",
    { class: "quiet", onclick: () => saveChart(`${subject}: ${title()}`, plot) },
    "Save SVG",
  );
  const footer = note && html("p", { class: "note" }, note);
  const card = html(
    "figure",
    { class: "card stack" },
    div("row", heading, controls, save),
    plot,
    footer,
  );
  return { card, redraw };
}

/**
 * Saves a copy that carries its own title and colours, since the page's styles stay behind.
 * @param {string} title
 * @param {HTMLElement} plot
 */
function saveChart(title, plot) {
  const chart = /** @type {SVGElement} */ (plot.firstElementChild);
  const copy = /** @type {SVGElement} */ (chart.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  chart.querySelectorAll("*").forEach((element, i) => {
    const style = getComputedStyle(element);
    for (const name of ["fill", "fill-opacity", "stroke", "stroke-width"]) {
      copies[i].setAttribute(name, style.getPropertyValue(name));
    }
    for (const name of ["class", "role", "tabindex"]) copies[i].removeAttribute(name);
  });
  const card = getComputedStyle(plot.parentElement ?? plot);
  const [width, height] = [plot.clientWidth + 32, plot.clientHeight + 56];
  const file = svg(
    "svg",
    {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      "font-family": card.fontFamily,
      "font-size": 12,
    },
    svg("rect", { width, height, fill: card.backgroundColor }),
    svg("text", { x: 16, y: 26, fill: card.color, "font-size": 14, "font-weight": 600 }, title),
    svg("g", { transform: "translate(16 42)" }, Array.from(copy.children)),
  );
  // XML cannot hold these characters, even as references.
  const text = new XMLSerializer()
    .serializeToString(file)
    .replace(/[\0-\x08\x0b\x0c\x0e-\x1f]/g, "");
  download(`${fileName(title)}.svg`, new Blob([text], { type: "image/svg+xml" }));
}
