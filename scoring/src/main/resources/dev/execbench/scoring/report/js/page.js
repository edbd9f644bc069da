// Puts the page together, and handles its theme, keys and links.

function themeButton() {
  const root = document.documentElement;
  const onclick = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  };
  return html("button", { id: "theme", class: "quiet", onclick }, "Light / dark");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  if (
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    target.matches("input[type=search], select")
  )
    return;
  const row = target.closest("details");
  if (event.key === "/") {
    document.querySelector("input")?.focus();
  } else if (event.key === "j" || event.key === "k") {
    const neighbour = event.key === "j" ? row?.nextElementSibling : row?.previousElementSibling;
    const next = row ? neighbour : document.querySelector("#tasks details");
    /** @type {HTMLElement | null | undefined} */ (next?.querySelector("summary, button"))?.focus();
  } else if (event.key === "Escape" && row) {
    row.open = false;
    row.querySelector("summary")?.focus();
  } else {
    return;
  }
  event.preventDefault();
}

function start() {
  const several = REPORT.runs.length > 1;
  const ranked = REPORT.contests.length > 0;
  const mixed = new Set(REPORT.runs.map((run) => run.suite)).size > 1;
  const current = div("stack");
  const picker = chooser(
    "Run",
    REPORT.runs.map((run) => `${run.name} · ${run.suite}`),
    () => showRun(picker.selectedIndex),
  );

  /** @param {number} index */
  function showRun(index) {
    picker.selectedIndex = index;
    const view = runView(REPORT.runs[index], several ? "h2" : "h1");
    refill(current, view.element);
    return view;
  }

  /** @param {number} index */
  function goToRun(index) {
    showRun(index).element.scrollIntoView();
  }

  /** Follows a link such as `#task=sample_7`, or `#run=1&task=sample_7`. */
  function followLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    const [run, task] = [Number(link.get("run") ?? 0), link.get("task")];
    if (!REPORT.runs[run]) return;
    if (task !== null) showRun(run).reveal(task);
    else if (link.has("run")) goToRun(run);
  }

  const leaderboard =
    ranked &&
    html(
      "section",
      { id: "leaderboard", class: "stack" },
      html("h1", {}, "Leaderboard"),
      div(
        "stack loose",
        REPORT.contests.map((contest) => contestView(contest, goToRun)),
      ),
    );
  const overview =
    mixed &&
    html("section", { id: "runs", class: "stack" }, html("h1", {}, "Runs"), runTable(goToRun));
  const links = [
    ...(mixed ? ["Runs"] : []),
    ...(ranked ? ["Leaderboard"] : []),
    "Scores",
    "Tasks",
    "Details",
  ];
  const nav = html(
    "nav",
    {},
    links.map((name) => html("a", { href: `#${name.toLowerCase()}` }, name)),
  );
  document.body.prepend(
    html(
      "header",
      { class: "top" },
      html("strong", {}, "ExecBench"),
      nav,
      several && picker,
      themeButton(),
    ),
  );
  refill(
    /** @type {Element} */ (document.querySelector("main")),
    div("stack loose", overview, leaderboard, current),
  );
  picker.addEventListener("change", () => current.scrollIntoView());
  showRun(0);
  followLink();
  addEventListener("hashchange", followLink);
  addEventListener("keydown", onKey);
}

start();
