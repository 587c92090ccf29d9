"use strict";
{% include "player.js" %}

// Text from an episode reaches the page through textContent alone.
const $ = (selector) => document.querySelector(selector);
const rows = [...$("#tasks").tBodies[0].rows];
const viewer = $("#viewer");
const [player, earlierPlayer] = [...document.querySelectorAll(".player")].map((root) => new Player(root));
let isOpening = false;
const filters = [$("#search"), $("#status"), $("#kind")];

function wantedEpisodes() {
  return [".episode", $("#status").value, $("#kind").value].filter(Boolean).join(".");
}

function filterTasks() {
  const words = $("#search").value.toLowerCase().split(/\s+/);
  for (const row of rows) {
    const wanted = row.querySelector(wantedEpisodes());
    row.hidden = !(wanted && words.every((word) => row.dataset.words.includes(word)));
    row.querySelector(".task a").href = (row.querySelector(`${wantedEpisodes()}:not(.passed)`) ?? wanted)?.hash ?? "";
  }
  $("#shown").textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  history.replaceState({ ...history.state, filters: filters.map(({ value }) => value) }, "");
}

function restoreFilters() {
  history.state?.filters?.forEach((value, index) => (filters[index].value = value));
  filterTasks();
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

function showBoth(both) {
  const { earlier, parted_at } = player.episode;
  viewer.classList.toggle("both", both);
  $("#both").ariaPressed = both;
  earlierPlayer.root.hidden = !both;
  if (both) earlierPlayer.show(earlier, parted_at);
}

async function openEpisode() {
  const wanted = location.hash.slice(1);
  const packed = document.getElementById(`episodes:${wanted.split("/")[0]}`);
  isOpening = true;
  const episode = packed && JSON.parse(await unpack(packed.textContent)).find(({ anchor }) => anchor === wanted);
  if (wanted !== location.hash.slice(1)) return; // another was asked for meanwhile
  isOpening = false;
  if (!episode) return viewer.close();
  $("#viewer-title").textContent = episode.title;
  Object.assign($("#viewer-status"), { className: `chip ${episode.status}`, textContent: episode.status.replace("_", " ") });
  Object.assign($("#both"), { hidden: !episode.earlier, textContent: `Beside ${episode.earlier?.evaluation}` });
  if (!viewer.open) viewer.showModal();
  player.show(episode, episode.parted_at, `First action that differs from ${episode.earlier?.evaluation}`);
  showBoth(Boolean(episode.earlier) && viewer.classList.contains("both"));
}

// It replaces the address, so that Back leaves the page however many episodes were opened.
function goTo(hash) {
  history.replaceState(history.state, "", hash || location.href.split("#")[0]);
  openEpisode();
}

function openNeighbour(offset) {
  const links = [...document.querySelectorAll(`tr:not([hidden]) ${wantedEpisodes()}`)];
  const index = links.findIndex((link) => link.hash === location.hash);
  if (links.length) goTo(links.at((index + offset) % links.length).hash);
}

for (const filter of filters) filter.oninput = filterTasks;
for (const button of document.querySelectorAll("#tasks th button")) button.onclick = () => sortTasks(button.parentElement);
for (const button of document.querySelectorAll("#failures button")) {
  button.onclick = () => {
    $("#kind").value = button.value;
    filterTasks();
    $("#kind").scrollIntoView();
  };
}
$("main").onclick = (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  goTo(link.hash);
};
$("#both").onclick = () => showBoth(earlierPlayer.root.hidden);
$("#previous").onclick = () => openNeighbour(-1);
$("#next").onclick = () => openNeighbour(1);
$("#close").onclick = () => viewer.close();
viewer.addEventListener("click", (event) => event.target === viewer && viewer.close());
viewer.onclose = () => {
  if (viewer.open || isOpening) return; // another episode was asked for before this event arrived
  for (const { video } of [player, earlierPlayer]) video.pause();
  goTo("");
};
window.onhashchange = openEpisode;
window.onpageshow = restoreFilters;
openEpisode();
