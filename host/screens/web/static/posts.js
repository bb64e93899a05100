// Sends what a guest has tapped, in order, and says how it went.
"use strict";

var posts = (function () {
  const SHOWN = 1800, SHOWN_REFUSAL = 6000, PATIENCE = 6000, SLOW = 250, TRIES = 6, PAUSE = 700;
  const toast = document.getElementById("toast"), waiting = [];
  let toastTimer = null, sending = null;

  function tell(text, kind) {
    toast.textContent = text;
    toast.className = kind || "";
    clearTimeout(toastTimer);
    if (kind !== "sending") toastTimer = setTimeout(() => tell("", "sending"), kind ? SHOWN_REFUSAL : SHOWN);
  }

  // A later answer to the same question takes the place of one that is still waiting, and the same tap twice is one.
  function post(route, fields, taken, refused) {
    const next = { route: route, fields: fields, taken: taken, refused: refused, tries: 0 }, last = waiting[waiting.length - 1];
    const same = other => other && other.route === route && JSON.stringify(other.fields) === JSON.stringify(fields);
    if (route !== "answer" && (same(sending) || same(last))) return;
    if (route === "answer" && last && last.route === route && last.fields.id === fields.id) waiting.pop();
    waiting.push(next);
    if (!sending) send(waiting.shift());
  }

  function send(each) {
    sending = each;
    clearTimeout(toastTimer);
    if (toast.className !== "sending") toast.textContent = "";
    toastTimer = setTimeout(() => tell("Sending…", "sending"), SLOW);
    const request = new XMLHttpRequest();
    request.open("POST", "/api/" + each.route);
    request.setRequestHeader("Content-Type", "application/json");
    request.responseType = "json";
    request.timeout = PATIENCE;
    request.onloadend = () => ended(each, request);
    request.send(JSON.stringify(each.fields));
  }

  // Only a post that got no reply is sent again. One that was refused is over.
  function ended(each, request) {
    if (!request.status && ++each.tries < TRIES) {
      if (each.route === "answer") each.fields.again = true;
      return setTimeout(() => send(each), PAUSE * (each.tries - 1));
    }
    sending = null;
    const reply = request.response || { reason: "That did not get through. Try again." };
    if (request.status !== 200 && !(each.refused && each.refused(reply))) tell(reply.reason, "refused");
    else if (!waiting.length) tell("", "sending");
    if (request.status === 200 && !waiting.length) each.taken();
    if (waiting.length) send(waiting.shift());
  }

  return { post: post, tell: tell };
})();
