// What a phone's buttons do.
"use strict";

(function () {
  const SETTLE = 450, SHOWN = 1800, SHOWN_REFUSAL = 6000, VEIL = 30000, ASK_AGAIN = 3000, TRIES = 15, PATIENCE = 12000;
  const body = document.body, toast = document.getElementById("toast");
  let question = numberOf("ask"), pressed = null, sending = false, toastTimer = null, veilTimer = null, joinTimer = null;

  function numberOf(name) {
    const holder = document.querySelector(`[data-${name}]`);
    return holder ? Number(holder.dataset[name]) : null;
  }

  function tell(text, refused) {
    toast.textContent = text;
    toast.className = refused ? "refused" : "";
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => { toast.textContent = ""; }, refused ? SHOWN_REFUSAL : SHOWN);
  }

  function post(route, fields, taken, refused) {
    if (sending) return;
    sending = true;
    const request = new XMLHttpRequest();
    request.open("POST", "/api/" + route);
    request.setRequestHeader("Content-Type", "application/json");
    request.responseType = "json";
    request.timeout = PATIENCE;
    request.onloadend = () => {
      sending = false;
      if (request.status === 200) return taken();
      tell(request.response ? request.response.reason : "The laptop did not answer. Try again.", true);
      if (refused) refused(request.status);
    };
    request.send(JSON.stringify(fields));
  }

  function join(name, tries) {
    clearTimeout(joinTimer);
    post("join", { code: body.dataset.code, name: name }, () => location.reload(), status => {
      // The laptop may free the seat. But after a wrong tap, this must not go on asking for it.
      if (status === 409 && tries) joinTimer = setTimeout(() => join(name, tries - 1), ASK_AGAIN);
    });
  }

  function add(name) {
    const names = Array.from(document.querySelectorAll("[data-join]")).map(button => button.dataset.join.toLowerCase());
    if (names.indexOf(name.trim().toLowerCase()) < 0) return join(name, 0);
    tell("That name is at the table. If it's you, tap it. If not, add an initial.", true);
  }

  function answer(form, value, id) {
    const isPrivate = form.hasAttribute("data-private");
    document.activeElement.blur(); // a ring round the button would show a neighbour which it was
    post("answer", { id: id, value: value }, () => isPrivate || tell("✓ Got it"));
  }

  function lift(on) {
    body.classList.toggle("lifted", on);
    clearTimeout(veilTimer);
    if (on) veilTimer = setTimeout(() => lift(false), VEIL);
  }

  function isSure(button) {
    if (!button.hasAttribute("data-twice") || button.classList.contains("sure")) return true;
    button.classList.add("sure");
    button.textContent = "Sure? Tap again";
    return false;
  }

  function now() {
    return { ask: numberOf("ask"), called: numberOf("called") };
  }

  // A tap belongs to the question that was showing when the finger came down.
  function meant() {
    return pressed || now();
  }

  document.addEventListener("pointerdown", () => { pressed = now(); });
  document.addEventListener("touchstart", () => { pressed = now(); });
  document.addEventListener("keydown", () => { pressed = null; });
  document.addEventListener("pointercancel", () => { pressed = null; });

  document.addEventListener("click", event => {
    const button = event.target.closest("button"), at = meant();
    setTimeout(() => { pressed = null; }); // after any submit that this click causes
    if (!button || !isSure(button)) return;
    const data = button.dataset;
    if ("value" in data) answer(button.form, data.value, at.ask);
    else if ("join" in data) join(data.join, TRIES);
    else if ("veil" in data) lift(data.veil === "lift");
    else if ("menu" in data) body.classList.toggle("menu-open");
    else if ("leave" in data) post("leave", {}, () => location.reload());
    else if ("command" in data) {
      post("command", { command: data.command, id: at.called }, () => {
        body.classList.remove("menu-open");
        tell("✓ Done");
      });
    }
  });

  document.addEventListener("submit", event => {
    const form = event.target;
    event.preventDefault();
    if (form.id === "newcomer") return add(form.elements.name.value);
    const ticked = Array.from(form.querySelectorAll("input:checked"));
    answer(form, ticked.map(input => input.value).join(" "), meant().ask);
  });

  document.addEventListener("visibilitychange", () => lift(false));

  history.scrollRestoration = "manual";

  page.drawn = () => {
    const form = document.querySelector("[data-ask]"), before = question;
    question = numberOf("ask");
    if (question === before) return;
    if (!form || !form.hasAttribute("data-private") || before === null) lift(false);
    if (!form) return;
    // A thumb that was already on its way must not answer a question that nobody has read.
    const fields = form.querySelector("fieldset");
    fields.disabled = true;
    setTimeout(() => { fields.disabled = false; }, SETTLE);
    if (!body.classList.contains("menu-open")) document.getElementById(`title-${question}`).focus();
  };
})();
