"use strict";
// Users' text reaches the page only as text nodes, never as markup.

const TEXTS_A_PAGE = 25;
const TIMELINES_A_PAGE = 5;
const LONG_TEXT = 24; // segments
const EXCERPT = 10;
const MAX_LANES = 6;
const SIGNS = { POSITIVE: "+", MIXED: "±", NEUTRAL: "○", NEGATIVE: "−" };

const texts = JSON.parse(document.getElementById("data").textContent);
for (const text of texts) {
  text.segments = text.segments.map(([words, label, topics, start, end, speaker, score]) => (
    { words, label, topics, start, end, speaker, score }
  ));
}

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function counted(n, noun) {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

function clock(seconds) {
  const whole = Math.floor(seconds);
  const two = (n) => String(Math.floor(n) % 60).padStart(2, "0");
  const minutes = whole < 3600 ? Math.floor(whole / 60) : `${Math.floor(whole / 3600)}:${two(whole / 60)}`;
  return `${minutes}:${two(whole)}`;
}

/** One spelling for all letter cases, accents, apostrophes and spacing. */
function fold(words) {
  return words.normalize("NFKD").toUpperCase()
    .replace(/[\u0300-\u036f\u064b-\u0655]/g, "").replace(/[’‘]/g, "'").replace(/\s+/g, " ");
}

/** Fill a section's list with the first page of items; its button adds the next. */
function showPages(section, items, pageSize, render) {
  const list = section.querySelector(".list");
  const more = section.querySelector(".more");
  list.replaceChildren();
  more.onclick = () => {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + pageSize).map(render));
    more.hidden = list.childElementCount >= items.length;
  };
  more.onclick();
}

function highlighted(segment, isMatch = false) {
  const node = element("span", `segment ${segment.label}`, segment.words.trimStart());
  node.classList.toggle("match", isMatch);
  return node;
}

function turn(segment) {
  return element("span", "turn", [clock(segment.start), segment.speaker].filter(Boolean).join(" "));
}

// The texts

const section = document.getElementById("texts");
const form = section.querySelector("form");
const groupNames = new Map([...form.group.options].map((option) => [option.value, option.text]));

/** Paragraphs of the segments at the given indices. A transcript has one for each turn. */
function paragraphs(segments, indices, isMatch) {
  const body = element("div", "body");
  let previous = -1;
  let opener = null;
  for (const index of indices) {
    const segment = segments[index];
    const isTimed = segment.start !== undefined;
    const skips = index !== previous + 1;
    previous = index;
    if (!opener || skips || (isTimed && (segment.speaker !== opener.speaker || segment.start > opener.start + 60))) {
      opener = segment;
      const paragraph = element("p", "", isTimed ? element("bdi", "", turn(segment)) : skips ? "… " : "");
      paragraph.dir = "auto";
      body.append(paragraph);
    } else {
      const space = segment.words.match(/^\s*/)[0];
      body.lastChild.append(isTimed && space ? " " : space);
    }
    body.lastChild.append(highlighted(segment, isMatch(segment)));
  }
  return body;
}

function textCard(text, isMatch) {
  const name = text.verdict[0] + text.verdict.slice(1).toLowerCase();
  const verdict = element("span", `label ${text.verdict}`, element("i", "", SIGNS[text.verdict]), name);
  const group = text.group && (groupNames.get(`=${text.group}`) ?? text.group);
  const facts = [...new Set([group, text.day, text.source, `#${text.id}`])].filter(Boolean);
  const about = element("p", "note about-text", verdict, ...facts.map((fact) => element("bdi", "", fact)));

  const all = [...text.segments.keys()];
  if (all.length <= LONG_TEXT) {
    return element("article", "card", about, paragraphs(text.segments, all, isMatch));
  }
  const matches = all.filter((index) => isMatch(text.segments[index]));
  const excerpt = paragraphs(text.segments, (matches.length ? matches : all).slice(0, EXCERPT), isMatch);
  const expand = element("button", "link", `Show all ${counted(all.length, "segment")}`);
  expand.onclick = () => {
    excerpt.replaceWith(paragraphs(text.segments, all, isMatch));
    expand.remove();
  };
  return element("article", "card", about, excerpt, element("p", "note", expand));
}

function showTexts() {
  const chosen = Object.fromEntries(new FormData(form));
  const terms = fold(chosen.query).split(" ").filter(Boolean);
  const [label, rank] = chosen.topic.split(" ");
  const hasTopic = (segment) => segment.label === label && segment.topics.includes(Number(rank));
  const hasTerm = (segment) => terms.some((term) => fold(segment.words).includes(term));
  const searchable = (text) => (text.folded ??= fold(text.segments.map((each) => each.words).join("")));

  const found = texts.filter((text) => (
    (!chosen.verdict || text.verdict === chosen.verdict)
    && (!chosen.group || `=${text.group}` === chosen.group)
    && (!chosen.period || text.period === chosen.period)
    && (!chosen.topic || text.segments.some(hasTopic))
    && terms.every((term) => searchable(text).includes(term))
  ));
  const isFiltered = Object.values(chosen).some(Boolean);
  const total = counted(texts.length, section.dataset.noun);
  section.querySelector("[role=status]").textContent = isFiltered ? `${found.length.toLocaleString("en")} of ${total}` : total;
  section.querySelector(".clear").hidden = !isFiltered;
  showPages(section, found, TEXTS_A_PAGE, (text) => textCard(text, chosen.topic ? hasTopic : hasTerm));
}

form.oninput = showTexts;
form.onsubmit = (event) => event.preventDefault();
section.querySelector(".clear").onclick = () => {
  form.reset();
  showTexts();
};
for (const button of document.querySelectorAll("[data-filter]")) {
  button.onclick = () => {
    form.reset();
    form[button.dataset.filter].value = button.dataset.value;
    showTexts();
    section.scrollIntoView();
    form[button.dataset.filter].focus({ preventScroll: true });
  };
}
for (const period of document.querySelectorAll(".period")) {
  period.onpointerenter = period.onfocus = () => {
    document.getElementById("period-caption").textContent = period.getAttribute("aria-label");
  };
}
showTexts();

// Timelines

function shape(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/** One speaker's segments as bars. Pointing, or the arrow keys, choose an opinion to read. */
function lane(name, segments, duration, choose) {
  const chart = shape("svg", {
    viewBox: "0 -50 1000 100", preserveAspectRatio: "none", tabindex: 0, role: "img",
    "aria-label": `Opinions over time. ${name}`,
  });
  const opinions = [];
  for (const segment of segments) {
    const height = segment.label === "NEU" ? 6 : 44 * segment.score;
    const bar = shape("rect", {
      class: segment.label,
      x: 1000 * segment.start / duration,
      y: { POS: -height, NEG: 0, NEU: -height / 2 }[segment.label],
      width: Math.max(1000 * (segment.end - segment.start) / duration - 1, 1.5),
      height,
    });
    chart.append(bar);
    if (segment.label !== "NEU") opinions.push([segment, bar]);
  }
  let current = -1;
  const chooseAt = (index) => opinions[index] && choose(...opinions[current = index]);
  chart.onpointermove = chart.onpointerdown = (event) => {
    const box = chart.getBoundingClientRect();
    const time = duration * (event.clientX - box.left) / box.width;
    const distances = opinions.map(([{ start, end }]) => Math.max(start - time, time - end));
    chooseAt(distances.reduce((best, distance, index) => (distance < distances[best] ? index : best), 0));
  };
  chart.onkeydown = (event) => chooseAt(current + { ArrowRight: 1, ArrowLeft: -1 }[event.key]);
  return element("div", "lane", element("span", "", element("bdi", "", name)), chart);
}

function timeline(text) {
  const duration = text.segments.reduce((last, segment) => Math.max(last, segment.end), 1);
  const lanes = new Map();
  for (const segment of text.segments) {
    let name = segment.speaker ?? "";
    if (!lanes.has(name) && lanes.size >= MAX_LANES) name = "Others";
    if (!lanes.has(name)) lanes.set(name, []);
    lanes.get(name).push(segment);
  }
  const card = element("div", "card timeline");
  const caption = element("p", "caption");
  caption.dir = "auto";
  const choose = (segment, bar) => {
    card.querySelector(".chosen")?.classList.remove("chosen");
    bar.classList.add("chosen");
    caption.replaceChildren(element("bdi", "", turn(segment)), highlighted(segment));
  };
  card.classList.toggle("named", [...lanes.keys()].some(Boolean));
  if (text.source) card.append(element("h3", "", element("bdi", "", text.source)));
  for (const [name, segments] of lanes) card.append(lane(name, segments, duration, choose));
  const times = [0, 1, 2, 3, 4].map((quarter) => element("span", "", clock(duration * quarter / 4)));
  card.append(element("div", "clock", element("div", "", ...times)), caption);
  return card;
}

const timelines = document.getElementById("timelines");
if (timelines) {
  const transcripts = texts.filter((text) => text.segments[0].start !== undefined);
  showPages(timelines, transcripts, TIMELINES_A_PAGE, timeline);
}
