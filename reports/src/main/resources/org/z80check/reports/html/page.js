"use strict";

const KEYS = {
  ArrowUp: "back", ArrowLeft: "back", k: "back",
  ArrowDown: "next", ArrowRight: "next", j: "next",
  Home: "first", End: "last", f: "fault", F: "fault",
};

// scrollIntoView would move the whole page as well.
function reveal(pane, row, centre) {
  const top = row.offsetTop;
  const margin = 2 * row.offsetHeight;
  if (centre || top - margin < pane.scrollTop || top + margin > pane.scrollTop + pane.clientHeight) {
    pane.scrollTop = top - pane.clientHeight / 2;
  }
}

function assignments(row) {
  return row.dataset.sets.split(" ").filter(Boolean).map((each) => each.split("="));
}

function showRegisters(trace, rowsSoFar) {
  const values = new Map(rowsSoFar.flatMap(assignments));
  const changed = new Map(assignments(rowsSoFar.at(-1)));
  for (const cell of trace.querySelectorAll(".registers div")) {
    cell.lastElementChild.textContent = values.get(cell.dataset.name) ?? cell.dataset.entry;
    cell.classList.toggle("changed", changed.has(cell.dataset.name));
  }
}

function makeSteppable(trace) {
  const steps = trace.querySelector(".steps");
  const source = trace.querySelector(".lines");
  const rows = [...steps.querySelectorAll("tbody tr")];
  const lines = new Map([...source.querySelectorAll("tr[data-key]")].map((line) => [line.dataset.key, line]));
  const fault = Math.max(0, rows.findIndex((row) => row.classList.contains("offending")));
  let current = fault;

  function show(index, centre) {
    current = Math.max(0, Math.min(rows.length - 1, index));
    trace.querySelectorAll(".current").forEach((row) => row.classList.remove("current"));
    for (const [pane, row] of [[steps, rows[current]], [source, lines.get(rows[current].dataset.key)]]) {
      if (row) {
        row.classList.add("current");
        reveal(pane, row, centre);
      }
    }
    showRegisters(trace, rows.slice(0, current + 1));
  }

  function go(where) {
    show({ first: 0, back: current - 1, next: current + 1, last: rows.length - 1, fault }[where]);
    trace.querySelector(".spoken").textContent = [...rows[current].cells].map((cell) => cell.textContent).join(", ");
  }

  trace.addEventListener("keydown", (event) => {
    if (Object.hasOwn(KEYS, event.key) && !event.ctrlKey && !event.altKey && !event.metaKey) {
      event.preventDefault();
      go(KEYS[event.key]);
    }
  });
  trace.querySelectorAll("button").forEach((button) => button.addEventListener("click", () => go(button.dataset.go)));
  rows.forEach((row, index) => row.addEventListener("click", () => show(index)));
  trace.querySelectorAll("[hidden]").forEach((part) => { part.hidden = false; });
  show(fault, true);
}

document.querySelectorAll(".trace").forEach(makeSteppable);
