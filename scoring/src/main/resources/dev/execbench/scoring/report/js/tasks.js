// The task list and its filters.

const PAGE_SIZE = 50;

/**
 * A list that builds its rows a page at a time.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} row
 * @param {number} pageSize
 */
function pagedList(items, row, pageSize) {
  const list = div("list", items.length === 0 && html("p", { class: "soft" }, "No task matches."));
  let shown = 0;
  const button = html("button", { onclick: () => extend()[0].querySelector("summary")?.focus() });
  const more = div("more", button);
  const extend = () => {
    const rows = items.slice(shown, shown + (shown ? PAGE_SIZE : pageSize)).map(row);
    shown += rows.length;
    list.append(...rows, more);
    button.textContent = `Show more (${GROUPED.format(items.length - shown)} left)`;
    if (shown === items.length) more.remove();
    return rows;
  };
  extend();
  return list;
}

/** How many of a task's attempts passed, as a meter and in figures. @param {Task} task */
function tally(task) {
  /** @type {Outcome[]} */
  const outcomes = ["passed", "failed", "unfinished"];
  const parts = outcomes.map((outcome) => {
    const part = html("span", { class: outcome });
    part.style.flexGrow = String(countOf(task, outcome));
    return part.style.flexGrow !== "0" && part;
  });
  const title = outcomes.map((outcome) => `${countOf(task, outcome)} ${outcome}`).join(", ");
  const count = html(
    "span",
    { class: "count" },
    `${countOf(task, "passed")}/${task.reasons.length}`,
  );
  return html("span", { class: "tally", title }, html("span", { class: "meter" }, parts), count);
}

/**
 * A row whose content is built when it is first opened.
 * @param {Task} task
 * @param {Child[]} cells
 * @param {() => Node} content
 */
function taskRow(task, cells, content) {
  const id = html("span", { class: "id", title: task.id }, task.id);
  const ontoggle = () => row.childElementCount === 1 && row.append(content());
  const row = html("details", { class: "task", ontoggle }, html("summary", {}, id, cells));
  return row;
}

/** @param {Run} run */
function statusFilters(run) {
  /** @param {Reason} reason */
  const notPassed = (reason) => reason.outcome !== "passed";
  /** @type {{label: string, keep: (task: Task) => boolean, prefer: (reason: Reason) => boolean}[]} */
  const filters = [
    { label: "All outcomes", keep: () => true, prefer: notPassed },
    {
      label: "Failed at least once",
      keep: (task) => countOf(task, "failed") > 0,
      prefer: notPassed,
    },
    { label: "Never passed", keep: (task) => countOf(task, "passed") === 0, prefer: notPassed },
    {
      label: "Always passed",
      keep: (task) => countOf(task, "passed") === task.reasons.length,
      prefer: notPassed,
    },
  ];
  REPORT.reasons.forEach((reason, index) => {
    /** @param {Task} task */
    const keep = (task) => task.reasons.includes(index);
    if (run.tasks.some(keep))
      filters.push({ label: reason.label, keep, prefer: (each) => each === reason });
  });
  return filters;
}

/** @param {Run} run */
function taskBrowser(run) {
  const statuses = statusFilters(run);
  const slices = run.breakdowns.flatMap(({ tag, rows }) =>
    rows.map(({ value }) => ({ tag, value })),
  );
  const search = html("input", {
    type: "search",
    name: "Search",
    class: "grow",
    placeholder: "Search ids, tags and errors",
    "aria-label": "Search tasks",
    oninput: update,
  });
  const deep = html("input", { type: "checkbox", name: "Deep", onchange: update });
  const status = chooser(
    "Outcome",
    statuses.map((each) => each.label),
    update,
  );
  const slice = chooser(
    "Tag",
    ["All tags", ...slices.map(({ tag, value }) => `${tag}: ${value || "(none)"}`)],
    update,
  );
  const order = chooser("Order", ["Suite order", "Worst first"], update);
  const count = html("span", { class: "soft", role: "status" });
  const results = div("stack");
  let latest = 0;

  /** @param {Task} task */
  function row(task) {
    const why = html("span", { class: "why soft" }, visible(task.why));
    return taskRow(task, [tally(task), why], () =>
      taskView(run, task, statuses[status.selectedIndex].prefer),
    );
  }

  /** @param {Task[]} tasks */
  function list(tasks) {
    count.textContent = `${GROUPED.format(tasks.length)} of ${GROUPED.format(run.tasks.length)}`;
    refill(results, pagedList(tasks, row, PAGE_SIZE));
  }

  async function update() {
    const turn = ++latest;
    const words = search.value.trim().toLowerCase();
    let found = new Set();
    if (deep.checked && words) {
      count.textContent = "Searching…";
      try {
        found = await searchAttempts(run, words, () => turn === latest);
      } catch (error) {
        count.textContent = "";
        return refill(results, unreadable(error));
      }
      if (turn !== latest) return;
    }
    const only = slices[slice.selectedIndex - 1];
    /** @param {Task} task */
    const mentions = (task) =>
      [task.id, task.why, ...Object.values(task.tags)].some((text) =>
        text.toLowerCase().includes(words),
      );
    const tasks = run.tasks
      .filter(statuses[status.selectedIndex].keep)
      .filter((task) => !only || tagOf(task, only.tag) === only.value)
      .filter((task) => found.has(task) || mentions(task));
    /** @param {Task} task */
    const failing = (task) => countOf(task, "failed") / (task.reasons.length || 1);
    list(order.selectedIndex === 1 ? tasks.sort((a, b) => failing(b) - failing(a)) : tasks);
  }

  /** Shows the tasks behind a part of a chart. @param {{reason?: string, tag?: string, value?: string}} wanted */
  function filter({ reason, tag, value }) {
    search.value = "";
    status.selectedIndex = Math.max(
      0,
      statuses.findIndex((each) => each.label === reason),
    );
    slice.selectedIndex = 1 + slices.findIndex((each) => each.tag === tag && each.value === value);
    update();
    section.scrollIntoView();
    (reason ? status : slice).focus({ preventScroll: true });
  }

  /** Opens one task. @param {string} id */
  function reveal(id) {
    search.value = id;
    list(run.tasks.filter((task) => task.id === id));
    results.querySelector("details")?.setAttribute("open", "");
    section.scrollIntoView();
  }

  const key = (/** @type {string} */ name) => html("kbd", {}, name);
  const keys = html(
    "span",
    { class: "note" },
    key("/"),
    " search · ",
    key("j"),
    " ",
    key("k"),
    " move · ",
    key("Enter"),
    " open",
  );
  const section = html(
    "section",
    { id: "tasks", class: "stack" },
    div("row", html("h2", { class: "grow" }, "Tasks ", count), keys),
    div(
      "row",
      search,
      html("label", {}, deep, "and prompts and replies"),
      status,
      slices.length > 0 && slice,
      order,
    ),
    results,
  );
  update();
  return { section, filter, reveal };
}
