// One episode in the viewer: its screen, its facts and its steps.
class Player {
  constructor(root) {
    this.root = root;
    this.video = root.querySelector("video");
    this.moments = []; // the list items, each with its time in the video
    this.part("play").onclick = () => (this.video.paused ? this.video.play() : this.video.pause());
    this.part("back").onclick = () => this.move(-1);
    this.part("on").onclick = () => this.move(1);
    this.video.onplay = this.video.onpause = () => (this.part("play").textContent = this.video.paused ? "Play" : "Pause");
    this.video.onloadeddata = () => this.current && this.seek(this.current);
    this.video.onseeked = () => setTimeout(() => this.seekAgain(), 300);
    this.video.onerror = () => this.showVideo(""); // pruned since the report was written
    this.video.ontimeupdate = () => this.video.paused || this.highlight(this.moments.findLast(({ at }) => at <= this.video.currentTime));
  }

  part(name) {
    return this.root.querySelector(`.${name}`);
  }

  show(episode, partedAt, note) {
    this.episode = episode;
    this.showFacts(episode);
    const last = episode.steps.length ? [{ summary: "Last screen", at_s: episode.end_s }] : [];
    this.moments = [...episode.steps, ...last].map((step, index) => {
      const item = stepItem(step, index < episode.steps.length ? index + 1 : "■", index === partedAt && note);
      item.onclick = () => this.seek(this.moments[index]);
      return { item, at: step.at_s };
    });
    this.part("steps").replaceChildren(...this.moments.map(({ item }) => item));
    this.part("story").scrollTop = 0;
    const firstError = episode.status === "passed" ? 0 : episode.steps.findIndex((step) => step.error);
    const start = this.moments[partedAt ?? Math.max(firstError, 0)];
    this.highlight(start);
    if (start && start !== this.moments[0] && innerWidth > 860) start.item.scrollIntoView({ block: "nearest" });
    this.showVideo(episode.video);
    if (episode.details) this.showDetails(episode);
  }

  showFacts(episode) {
    const lateScore = episode.check_score != null && episode.check_score !== episode.score;
    const facts = {
      Evaluation: episode.evaluation,
      Goal: episode.goal ?? "Known only after set-up.",
      Reason: episode.reason,
      Failure: episode.failure_kind?.replaceAll("_", " "),
      Score: episode.score == null ? "" : `${episode.score}${lateScore ? ` (the check gave ${episode.check_score})` : ""}`,
      Ended: episode.stop_reason && `${episode.stop_reason.replaceAll("_", " ")}, after ${episode.steps.length} of ${episode.max_steps} steps`,
      "Side effects": episode.side_effects?.join("\n"),
      "Earlier attempts": episode.earlier_errors?.join("\n"),
    };
    const known = Object.entries(facts).filter(([, text]) => text);
    this.part("facts").replaceChildren(...known.flatMap(([name, text]) => [element("dt", "", name), element("dd", "", text)]));
  }

  async showVideo(address) {
    const { episode, video } = this;
    this.part("glass").hidden = this.part("controls").hidden = !address;
    this.part("no-video").hidden = Boolean(address);
    URL.revokeObjectURL(video.src);
    video.removeAttribute("src");
    video.load();
    if (!address) return;
    // Fetched whole, since a video cannot seek on a server that ignores Range.
    if (location.protocol !== "file:") address = URL.createObjectURL(await (await fetch(address)).blob());
    if (episode !== this.episode) return;
    video.src = address;
  }

  async showDetails(episode) {
    const steps = await readSteps(episode.details);
    if (episode !== this.episode) return;
    steps.forEach((step, index) => {
      const { item } = this.moments[index];
      if (step.model_reply) item.querySelector(".reply pre").textContent = step.model_reply;
      if (step.prompt) item.append(folded("prompt", "Prompt", () => promptText(step.prompt)));
      item.append(folded("elements", "Elements", () => step.ui_elements.map(elementLine).join("\n")));
      if (step.extra) item.append(folded("extra", "Extra", () => step.extra));
    });
  }

  highlight(moment) {
    this.current = moment;
    for (const each of this.moments) each.item.ariaCurrent = each === moment ? "step" : null;
    this.part("caption").textContent = moment ? [...moment.item.firstChild.children].map((part) => part.textContent).join(" ") : "";
  }

  seek(moment) {
    this.video.pause();
    // A little into the step, since a seek to its very start may show the one before.
    if (this.video.readyState) this.video.currentTime = moment.at + 0.05;
    this.highlight(moment);
  }

  // On a busy machine, about one seek in fifty leaves Chromium showing an earlier frame.
  seekAgain() {
    const { video, current } = this;
    const isAtStart = current && Math.abs(video.currentTime - current.at) < 0.12;
    if (isAtStart && video.paused && !video.seeking && video.readyState) video.currentTime += 0.05;
  }

  move(offset) {
    const moment = this.moments[this.moments.indexOf(this.current) + offset];
    if (moment) this.seek(moment);
  }
}

function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function folded(className, title, text) {
  const details = element("details", className);
  const body = element("pre");
  details.append(element("summary", "", title), body);
  details.ontoggle = () => (body.textContent ||= text());
  return details;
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
  if (step.reply) item.append(folded("reply", "Raw reply", () => step.reply));
  return item;
}

// From gzip in base64.
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

// The steps of an episode's file, whose prompts may be stored as changes to the one before.
async function readSteps(address) {
  const script = Object.assign(element("script"), { src: address });
  await new Promise((done) => {
    script.onload = script.onerror = done;
    document.head.append(script);
  });
  script.remove();
  if (!script.episodeFile) return [];
  const steps = (await unpack(script.episodeFile)).trim().split("\n").slice(1).map((line) => JSON.parse(line));
  let previous = [];
  for (const step of steps.filter(({ prompt }) => prompt)) {
    if (step.prompt.startsWith('{"delta":[')) {
      step.prompt = JSON.parse(step.prompt).delta.map((piece) => (Array.isArray(piece) ? previous.slice(...piece).join("") : piece)).join("");
    }
    previous = [...step.prompt]; // Positions count code points.
  }
  return steps;
}

function promptText(json) {
  const partText = (part) => part.text ?? `[${JSON.stringify(part)}]`;
  const messageText = ({ role, content }) => `${role}:\n${Array.isArray(content) ? content.map(partText).join("\n") : content}`;
  try {
    return JSON.parse(json).map((call) => call.map(messageText).join("\n\n")).join("\n\n――― the next call ―――\n\n");
  } catch {
    return json; // cut at its size limit
  }
}

function elementLine({ text, content_description, hint_text, resource_name, class_name }, index) {
  return `${index}. ${[class_name?.split(".").at(-1), text, content_description, hint_text, resource_name].filter(Boolean).join(" · ")}`;
}
