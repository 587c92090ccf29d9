"use strict";
// Text from an episode reaches the page through textContent alone.
const $ = (selector) => document.querySelector(selector);
const rows = [...$("#tasks").tBodies[0].rows];
const viewer = $("#viewer");
const video = $("video");
let moments = []; // the open episode's list items, each with its time in the video

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text ?? "" });
}

function filterTasks() {
  const words = $("#search").value.toLowerCase().split(/\s+/);
  const status = $("#status").value;
  for (const row of rows) {
    const hasStatus = !status || row.querySelector(`.episode.${status}`);
    row.hidden = !(hasStatus && words.every((word) => row.dataset.words.includes(word)));
  }
  $("#shown").textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
}

function sortTasks(header) {
  const direction = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentElement.cells) other.ariaSort = null;
  header.ariaSort = direction > 0 ? "ascending" : "descending";
  rows.sort((first, second) => {
    const [a, b] = [first, second].map((row) => row.cells[header.cellIndex]);
    const numeric = "value" in a.dataset;
    return direction * (numeric ? a.dataset.value - b.dataset.value : a.textContent.localeCompare(b.textContent));
  });
  $("#tasks").tBodies[0].append(...rows);
}

function showFacts(episode) {
  const lateScore = episode.check_score != null && episode.check_score !== episode.score;
  const facts = {
    Goal: episode.goal ?? "Known only after set-up.",
    Reason: episode.reason,
    Score: episode.score == null ? "" : `${episode.score}${lateScore ? ` (the check gave ${episode.check_score})` : ""}`,
    Ended: episode.stop_reason && `${episode.stop_reason.replaceAll("_", " ")}, after ${episode.steps.length} of ${episode.max_steps} steps`,
    "Side effects": episode.side_effects?.join("\n"),
    "Earlier attempts": episode.earlier_errors?.join("\n"),
  };
  const known = Object.entries(facts).filter(([, text]) => text);
  $("#facts").replaceChildren(...known.flatMap(([name, text]) => [element("dt", "", name), element("dd", "", text)]));
}

function stepItem(step, number, note) {
  const item = element("li");
  const button = element("button");
  button.append(element("span", "number", number), element("span", "", step.summary));
  item.append(button);
  if (note) item.append(element("p", "note", note));
  if (step.error) item.append(element("p", "error", step.error));
  if (step.reasoning) item.append(element("p", "reasoning", step.reasoning));
  if (step.action) item.append(element("code", "", step.action));
  if (step.reply) {
    const details = element("details");
    details.append(element("summary", "", "Raw reply"), element("pre", "", step.reply));
    item.append(details);
  }
  item.onclick = () => seek(item);
  return item;
}

function showSteps(episode) {
  const last = episode.steps.length ? [{ summary: "Last screen", at_s: episode.end_s }] : [];
  moments = [...episode.steps, ...last].map((step, index) => {
    const note = index === episode.parted_at && `First action that differs from ${episode.baseline}`;
    return { item: stepItem(step, index < episode.steps.length ? index + 1 : "■", note), at: step.at_s };
  });
  $("#steps").replaceChildren(...moments.map(({ item }) => item));
}

function highlight(current) {
  for (const { item } of moments) item.ariaCurrent = item === current ? "step" : null;
}

function seek(item) {
  video.pause();
  // A little into the step, since a seek to its very start may show the one before.
  video.currentTime = moments.find((moment) => moment.item === item).at + 0.05;
  highlight(item);
}

function showVideo(address) {
  video.hidden = !address;
  $("#no-video").hidden = Boolean(address);
  if (address) video.src = address;
  else video.removeAttribute("src");
}

function openEpisode() {
  const data = document.getElementById(`episode:${location.hash.slice(1)}`);
  if (!data) return viewer.close();
  const episode = JSON.parse(data.textContent);
  $("#viewer-title").textContent = episode.title;
  Object.assign($("#viewer-status"), { className: `chip ${episode.status}`, textContent: episode.status.replace("_", " ") });
  showFacts(episode);
  showSteps(episode);
  showVideo(episode.video);
  if (!viewer.open) viewer.showModal();
  $(".story").scrollTop = 0;
  const firstError = episode.status === "passed" ? 0 : episode.steps.findIndex((step) => step.error);
  const start = moments[episode.parted_at ?? Math.max(firstError, 0)];
  if (start) seek(start.item);
  if (start && start !== moments[0]) start.item.scrollIntoView({ block: "nearest" });
}

function openNeighbour(offset) {
  const status = $("#status").value;
  const links = [...document.querySelectorAll(`tr:not([hidden]) .episode${status && `.${status}`}`)];
  const index = links.findIndex((link) => link.hash === location.hash);
  if (links.length) location.replace(links.at((index + offset) % links.length).hash);
}

$("#search").oninput = $("#status").onchange = filterTasks;
for (const button of document.querySelectorAll("#tasks th button")) button.onclick = () => sortTasks(button.parentElement);
$("#previous").onclick = () => openNeighbour(-1);
$("#next").onclick = () => openNeighbour(1);
$("#close").onclick = () => viewer.close();
viewer.onclick = (event) => event.target === viewer && viewer.close();
viewer.onclose = () => {
  if (viewer.open) return; // another episode was opened before this event arrived
  video.pause();
  history.replaceState(null, "", location.href.split("#")[0]);
};
video.onerror = () => showVideo(""); // pruned since the report was written
video.ontimeupdate = () => highlight(moments.findLast(({ at }) => at <= video.currentTime)?.item);
window.onhashchange = openEpisode;
filterTasks();
openEpisode();
