// A score for each pair of languages, for a run whose tasks have a tag `pair` such as "c to go".

/**
 * @param {Run} run
 * @param {TaskBrowser} tasks
 */
function heatMapCard(run, tasks) {
  const rows = run.breakdowns.find(({ tag }) => tag === "pair")?.rows ?? [];
  const pairs = rows.map(({ value }) => value.split(" to "));
  if (rows.length === 0 || pairs.some((pair) => pair.length !== 2) || !run.scores[0]?.rate) {
    return false;
  }
  const [sources, targets] = [0, 1].map((end) => [...new Set(pairs.map((p) => p[end]))].sort());
  const scores = new Map(rows.map(({ value, scores }) => [value, scores[0]]));
  /** @param {string} value */
  const cell = (value) => {
    const score = scores.get(value);
    if (!score) return html("td");
    const known = score.why === undefined;
    const label = `${value}: ${describe(score)}`;
    const button = html(
      "button",
      { title: label, "aria-label": label, onclick: () => tasks.filter({ tag: "pair", value }) },
      known ? (100 * score.value).toFixed(0) : "?",
    );
    button.style.setProperty("--heat", `${known ? 55 * score.value : 0}%`);
    return html("td", {}, button);
  };
  const head = targets.map((target) => html("th", { scope: "col" }, target));
  const body = sources.map((source) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, source),
      targets.map((target) => cell(`${source} to ${target}`)),
    ),
  );
  return div(
    "card stack",
    html("h3", {}, `${run.scores[0].name} by language pair`),
    div("note", "In percent, from a row's language to a column's. Choose a cell to see its tasks."),
    div("scroll", html("table", { class: "heat" }, html("tr", {}, html("td"), head), body)),
  );
}
