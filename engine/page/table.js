// The table's page. It connects the store to the server and the screen, and does all that drawing itself may not.

import { cancel, flash, showDialog } from "./actions.js";
import { get } from "./api.js";
import { passIfOrdered, recallPassing } from "./auto.js";
import { measuredCameras } from "./camera.js";
import { guardClicks, survey } from "./clicks.js";
import { connect, send } from "./connection.js";
import { render } from "./dom.js";
import { fetchPictures } from "./fetching.js";
import { LOOSE, tighter } from "./fit.js";
import { keepAtEnd } from "./log.js";
import { peopleAt } from "./look.js";
import { isAwaited } from "./offer.js";
import { PACES, receiveState, whenAtRest } from "./playback.js";
import { nextAtScreen } from "./prompt.js";
import { drawInvitations } from "./reference.js";
import { recall, remember, rememberedTables } from "./remembered.js";
import { drawScreen } from "./screen.js";
import { current, subscribe, update } from "./store.js";
import { PACE_SETTING } from "./tools.js";

const PHONE = matchMedia("(max-width: 820px)");

/** A scene waits for the state that goes with it. @type {Scene} */
let scene;
/** @type {number | undefined} */
let ticking;

/** @param {State} state */
function rememberTable({ seat, is_hot_seat, links }) {
  const link = location.pathname;
  const isSeat = seat !== null || is_hot_seat;
  const isKnown = rememberedTables().some((table) => table.links?.spectator === link);
  const own = (isSeat || (!links && !isKnown)) && { own: link, seat: is_hot_seat ? null : seat };
  remember(link, { name: scene.name, ...(links && { links }), ...own });
}

/** @param {State} state */
function takeState(state) {
  const before = current().state;
  clearInterval(ticking);
  if (state.timer !== null || state.time_to_answer !== null) {
    ticking = setInterval(() => update({ secondsGone: current().secondsGone + 1 }), 1000);
  }
  receiveState(scene, state);
  if (!before) rememberTable(state);
  if (!before && location.hash === "#invite") showDialog("Which seat is yours?", drawInvitations);
  if (state.timed_out && state.timed_out !== before?.timed_out) flash(state.timed_out);
}

/** @param {Message} message */
function receive(message) {
  if (message.type === "scene") {
    scene = message;
    fetchPictures(scene, () => update({}));
    // What was refused under other rules may not be now.
    update({ flash: null });
  } else if (message.type === "state") takeState(message);
  else if (message.type === "refused" && current().view) flash(message.reason);
}

/** One person's secrets leave a shared screen before the next is called to it. */
function handOver() {
  const table = current();
  const next = nextAtScreen(table);
  const keepsSecrets = scene.has_secrets && peopleAt(scene) > 1;
  if (next !== undefined && (table.state.seat !== null || !keepsSecrets))
    send({ type: "sit", seat: keepsSecrets ? null : next });
}

/** Draws, and keeps the keyboard's place if what had it has gone. @param {Table} table */
function draw(table) {
  const focused = document.activeElement;
  render(document.body, drawScreen(table));
  document.body.classList.toggle("offline", table.connection.kind === "lost");
  if (table.view) document.title = `${isAwaited(table) ? "● Your move · " : ""}${table.scene.name}`;
  const isLost = focused !== document.body && (!focused?.isConnected || focused.matches(":disabled"));
  if (isLost) document.getElementById("prompt")?.focus({ preventScroll: true });
}

subscribe((table, before) => {
  draw(table);
  if (!table.view) return;
  passIfOrdered(table, before);
  const tightness = tighter(table);
  const cameras = measuredCameras(table);
  if (tightness) return update({ tightness });
  if (cameras) return update({ cameras });
  document.querySelectorAll("#log, aside > #moments").forEach(keepAtEnd);
  survey([...table.cameras].some(([board, camera]) => camera.isPlayers && camera !== before.cameras.get(board)));
});

addEventListener("resize", () => update({ isPhone: PHONE.matches, tightness: LOOSE }));
document.addEventListener("keydown", ({ key }) => key === "Escape" && !current().dialog && cancel());
document.addEventListener(
  "click",
  ({ target }) => /** @type {Element} */ (target).closest("figure, aside, dialog, button") || cancel(),
  { capture: true },
);
guardClicks(() => flash("that had only just changed, so the click was not taken"));
whenAtRest(handOver);

const pace = recall(PACE_SETTING, "");
update({ isPhone: PHONE.matches, passing: recallPassing(), ...(Object.hasOwn(PACES, pace) && { pace }) });
connect(receive, (connection) => update({ connection }));
get("/api/addresses").then(
  (addresses) => update({ addresses }),
  () => {},
);
