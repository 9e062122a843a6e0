// What the player must know beside the game: a break, a refusal, a wish to take back, and what came of an edit.

import { showDialog } from "./actions.js";
import { control } from "./clicks.js";
import { askFirst } from "./confirm.js";
import { send } from "./connection.js";
import { button, classes, html } from "./dom.js";
import { seatName } from "./look.js";
import { update } from "./store.js";
import { capitalised, listed } from "./words.js";

const LOST = "The server does not answer. Your game is safe, and this page carries on as soon as the server is back.";

/** @param {string} key @param {Child} text @param {Child} [ways] @param {boolean} [isFault] */
function notice(key, text, ways, isFault) {
  return html(
    "div",
    { key, class: classes("notice", isFault && "fault") },
    html("div", {}, text),
    ways && html("p", { class: "ways" }, ways),
  );
}

/**
 * An error from the rules has lines of source, which a phone shows on request.
 * @param {Table} table
 * @param {string} title
 * @param {string} error
 */
function fault({ isPhone }, title, error) {
  const isLong = error.includes("\n");
  const whole = isLong ? html("pre", { tabindex: 0 }, error) : html("p", {}, `${capitalised(error)}.`);
  if (isPhone && isLong)
    return notice(
      title,
      html("b", {}, title),
      button("Show", () => showDialog(title, () => whole)),
      true,
    );
  return notice(title, [html("b", {}, title), whole], null, true);
}

/** @param {Table} table @param {string} key */
function dismiss({ dismissed }, key) {
  return button("OK", () => update({ dismissed: [...dismissed, key] }));
}

export function askToUndoEdit() {
  const warning =
    "The game returns to the rules from before the last edit. If the edit dropped answers, or the play since does not " +
    "fit, the game goes back to where it stood at the edit. Your files are left as they are.";
  askFirst("Take back the edit?", warning, "Take it back", () => send({ type: "undo_edit" }));
}

/** @param {Table} table @param {EditNotice} edit */
function drawEdit(table, edit) {
  if (edit.kind === "broken")
    return fault(table, "The edited rules have a mistake, so the game goes on under the old ones.", edit.error);
  const files = edit.files.join(", ");
  if (edit.kind === "misfit") {
    const lost = `${edit.answers_lost} ${edit.answers_lost === 1 ? "answer" : "answers"}`;
    const settle = (/** @type {boolean} */ rewind) => () => send({ type: "rules", rewind });
    return notice("misfit", `Under the edited rules (${files}), this no longer fits: ${edit.about}.`, [
      button(
        edit.answers_lost > 0 ? `Go back there, dropping ${lost}` : "Go back there",
        settle(true),
        control("go back"),
      ),
      button("Keep the old rules", settle(false), control("keep the rules")),
    ]);
  }
  const key = `edit ${edit.count} ${files}`;
  const changes = edit.changes.length > 0 && [
    html("b", {}, " That changed what had already happened:"),
    html(
      "ul",
      {},
      edit.changes.map((change) => html("li", {}, change)),
    ),
  ];
  const ways = [dismiss(table, key), table.state.can_undo_edit && button("Take back the edit", askToUndoEdit)];
  return (
    !table.dismissed.includes(key) &&
    notice("taken", [`The game now runs under the edited rules (${files}).`, changes], ways)
  );
}

/** @param {Table} table @param {Proposal} proposal */
function drawProposal({ scene, state }, { seat, waiting_for, refused_by }) {
  const consent = (/** @type {string} */ label, /** @type {boolean} */ agree) =>
    button(label, () => send({ type: "consent", agree }), control(label));
  if (refused_by !== null) return notice("refused", `${seatName(scene, refused_by)} has said no to taking back.`);
  if (waiting_for.includes(state.seat ?? -1)) {
    return notice("consent", `${seatName(scene, seat)} asks to take back their last decision.`, [
      consent("Allow it", true),
      consent("Refuse", false),
    ]);
  }
  const text = `Waiting for ${listed(waiting_for.map((other) => seatName(scene, other)))} to agree to taking back.`;
  return notice("proposal", text, seat === state.seat && consent("Never mind", false));
}

/** @param {Table["connection"]} connection */
export function drawConnection(connection) {
  const ways = [button("Try again", () => location.reload()), html("a", { href: "/" }, "Go to the lobby")];
  if (connection.kind === "closed") return notice("closed", connection.reason, ways, true);
  return connection.kind === "lost" && notice("lost", LOST, null, true);
}

/** The gravest come first. @param {Table} table */
export function drawNotices(table) {
  const { edit, stoppage, proposal } = table.state;
  return html(
    "div",
    { id: "notices", role: "status" },
    drawConnection(table.connection),
    stoppage && fault(table, "This table has stopped.", stoppage),
    table.flash && notice("flash", table.flash),
    proposal && drawProposal(table, proposal),
    edit && drawEdit(table, edit),
  );
}
