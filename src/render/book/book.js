"use strict";
// The page is complete without this script, which only shows and hides what is already on it.
(() => {
  const map = document.getElementById("map");
  if (!map) return;
  const slider = /** @type {HTMLInputElement} */ (document.getElementById("month"));
  const [play, pages, place, chosen] = ["play", "pages", "place", "chosen"].map(id => document.getElementById(id));
  const captions = document.querySelectorAll("#captions li");
  const shapes = /** @type {NodeListOf<SVGElement>} */ (map.querySelectorAll("[data-from]"));
  const articles = Array.from(pages.querySelectorAll("article"));
  let timer = 0;

  /** Shows one month's map, and marks its part of the story. @param {number} month */
  function show(month) {
    slider.value = String(month);
    document.getElementById("when").textContent = captions[month].textContent;
    for (const shape of shapes) {
      const isSeen = Number(shape.dataset.from) <= month && month <= Number(shape.dataset.to);
      shape.setAttribute("display", isSeen ? "inline" : "none");
    }
    for (const article of articles) article.classList.toggle("now", Number(article.dataset.map) === month);
  }

  /** Shows a month, and turns the story to it. @param {number} month */
  function turnTo(month) {
    show(month);
    const last = articles.filter(article => Number(article.dataset.map) <= month).pop();
    pages.scrollTop = last ? last.offsetTop : 0;
  }

  function stop() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
  }

  function start() {
    if (slider.value === slider.max) turnTo(0);
    play.textContent = "Pause";
    timer = setInterval(() => (slider.value === slider.max ? stop() : turnTo(Number(slider.value) + 1)), 600);
  }

  /** Marks a hex, and lists every line of the story that happened there. @param {SVGElement} hex */
  function tell(hex) {
    for (const axis of ["x", "y"]) chosen.setAttribute(axis, hex.getAttribute(axis));
    chosen.setAttribute("display", "inline");
    place.firstElementChild.textContent = hex.textContent;
    place.lastElementChild.replaceChildren();
    for (const line of pages.querySelectorAll(`li[data-hex="${hex.dataset.hex}"]`)) {
      const copy = place.lastElementChild.appendChild(line.cloneNode(true));
      const when = copy.insertBefore(document.createElement("i"), copy.firstChild);
      when.textContent = line.closest("article").firstElementChild.textContent + ": ";
    }
  }

  slider.addEventListener("input", () => (stop(), turnTo(Number(slider.value))));
  play.addEventListener("click", () => (timer ? stop() : start()));
  map.addEventListener("click", event => {
    const hex = /** @type {Element} */ (event.target).closest("[data-hex]");
    if (hex) tell(/** @type {SVGElement} */ (hex));
  });
  for (const article of articles) article.addEventListener("click", () => (stop(), show(Number(article.dataset.map))));
  addEventListener("beforeprint", () => show(Number(slider.max)));
  document.body.classList.add("scripted");
  document.getElementById("controls").hidden = place.hidden = false;
  turnTo(Number(slider.max));
})();
