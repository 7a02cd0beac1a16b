const byId = (id) => document.getElementById(id);
const list = byId("steps");
const steps = [...list.querySelectorAll("li")];
const parts = [...byId("parts").content.firstChild.children];
const mistakes = steps.flatMap((step, index) => (step.className ? [index] : []));
let current = 0;

const spoken = navigator.languages.find((tag) => /^(en|zh)\b/.test(tag)) ?? "en";
const language = (document.documentElement.lang = spoken.startsWith("zh") ? "zh-Hans" : "en");
document.title = document.querySelector(`h1 [lang="${language}"]`).textContent;

function show(index) {
  steps[current].removeAttribute("aria-current");
  current = Math.max(0, Math.min(steps.length - 1, index));
  const step = steps[current];
  step.setAttribute("aria-current", "step");
  const numbers = step.dataset.parts.split(" ");
  byId("table").replaceChildren(...numbers.map((number) => parts[number].cloneNode(true)));
  byId("caption").replaceChildren(...step.firstChild.cloneNode(true).children);
  byId("caption").className = step.className;
  byId("first").disabled = byId("back").disabled = current === 0;
  byId("last").disabled = byId("next").disabled = current === steps.length - 1;
  const top = step.offsetTop - list.scrollTop;
  if (top < 0 || top + step.offsetHeight > list.clientHeight)
    list.scrollTop = step.offsetTop - list.clientHeight / 2;
}

const controls = [
  ["first", "Home", () => 0],
  ["back", "ArrowLeft", () => current - 1],
  ["next", "ArrowRight", () => current + 1],
  ["last", "End", () => steps.length - 1],
  ["mistake", "m", () => mistakes.find((index) => index > current) ?? mistakes[0] ?? current],
];
for (const [id, key, target] of controls) {
  byId(id)?.addEventListener("click", () => show(target()));
  addEventListener("keydown", (event) => {
    if (event.key !== key || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(target());
  });
}
steps.forEach((step, index) => step.addEventListener("click", () => show(index)));

// game.html#12 opens at move 12.
const showLinked = () => show(parseInt(location.hash.slice(1), 10) || 0);
addEventListener("hashchange", showLinked);
showLinked();
