// The table's page: it keeps the connection, and has each part drawn from the latest state.

import { notePace, passForMe } from "./auto.js";
import { drawBoards, layBoards } from "./boards.js";
import { fill, part } from "./dom.js";
import { hostKey } from "./links.js";
import { drawLog, forgetMoments } from "./log.js";
import { forgetRecent, learnNames } from "./named.js";
import { drawNotices, flash } from "./notices.js";
import { cancelOnEscape, narrow, offerOf } from "./offer.js";
import { drawPanels } from "./panels.js";
import { drawPrompt, isAwaited } from "./prompt.js";
import { drawMenu } from "./reference.js";
import { bringIntoSight } from "./sight.js";

const RECONNECT_MS = 700;

/** @type {WebSocket} */
let socket;
/** An answer that has not been acknowledged is sent again after a break: its number makes it count once. @type {Record<string, Json> | null} */
let unconfirmed = null;
let isClosed = false;

const table = /** @type {Table} */ ({
  send(request) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
  },
  choose(choice) {
    if (!table.state.prompt || unconfirmed) return;
    notePace(table.state, choice);
    if (table.state.prompt.choices.length > 1) {
      forgetRecent();
      forgetMoments();
    }
    unconfirmed = { type: "answer", number: table.state.prompt.number, choice };
    table.send(unconfirmed);
  },
  narrow(picked, cell) {
    narrow(table.state, picked, cell);
    drawPlay();
  },
});

/** @param {Message} message */
function receive(message) {
  if (message.type === "scene") {
    table.scene = message;
    layBoards(table);
    learnNames(message);
    fill(part("title"), message.name);
  } else if (message.type === "state") {
    table.state = message;
    draw();
  } else {
    unconfirmed = null;
    isClosed ||= message.type === "closed";
    if (message.type !== "accepted") flash(message.reason, isClosed);
  }
}

/** The parts in which choices are lit. */
function drawPlay() {
  table.offer = offerOf(table.state);
  drawPanels(table);
  drawPrompt(table);
  drawBoards(table);
  bringIntoSight(table);
}

function draw() {
  const { scene, state } = table;
  document.title = `${isAwaited(state) ? "● Your move · " : ""}${scene.name}`;
  fill(part("phases"), state.view.phases.join(" · "));
  drawMenu(table);
  drawNotices(table);
  drawPlay();
  drawLog(table);
  passForMe(table);
}

function connect() {
  socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${location.pathname}/socket`);
  socket.onopen = () => {
    document.body.classList.remove("offline");
    const key = hostKey();
    if (table.state?.is_hot_seat) unconfirmed = null;
    if (unconfirmed) table.send(unconfirmed);
    if (key) table.send({ type: "host", key });
  };
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = () => {
    document.body.classList.toggle("offline", !isClosed);
    if (!isClosed) setTimeout(connect, RECONNECT_MS);
  };
}

cancelOnEscape(table);
connect();
