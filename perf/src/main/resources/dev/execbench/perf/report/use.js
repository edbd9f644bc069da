/**
 * Finds a task and opens it, as a reader would.
 * @param {string} id
 * @returns {Promise<number>} the milliseconds from the start of navigation until its reply shows
 */
async function use(id) {
  /** @param {string} selector */
  const shown = async (selector) => {
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(selector));
    return /** @type {HTMLInputElement} */ (document.querySelector(selector));
  };
  await shown("svg");
  const search = await shown("input[type=search]");
  search.value = id;
  search.dispatchEvent(new Event("input"));
  (await shown(`#tasks [title="${id}"]`)).click();
  await shown("[data-name=Reply]");
  return performance.now();
}
