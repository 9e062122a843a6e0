// The whole of the table's page, drawn from the store.

import { closeDialog } from "./actions.js";
import { drawCentre } from "./centre.js";
import { button, classes, html } from "./dom.js";
import { densityOf, isCramped, isRoomy } from "./fit.js";
import { drawLog, drawMoments, drawTicker } from "./log.js";
import { drawConnection, drawNotices } from "./notices.js";
import { drawPrompt } from "./prompt.js";
import { drawMenu } from "./reference.js";
import { drawOwnSeat, drawRivals } from "./seats.js";
import { drawTools } from "./tools.js";

/** @param {Table} table */
function drawDialog(table) {
  const { dialog } = table;
  const hook = (/** @type {HTMLDialogElement} */ element) => {
    if (dialog && !element.open) element.showModal();
    if (!dialog && element.open) element.close();
  };
  // The second click of a double click would close what the first has opened.
  const onclick = (/** @type {MouseEvent} */ { target, currentTarget, detail }) =>
    void (target === currentTarget && detail < 2 && closeDialog());
  return html(
    "dialog",
    { id: "dialog", "aria-labelledby": dialog && "dialog-title", hook, onclick, oncancel: closeDialog },
    dialog && [
      html("div", { class: "top" }, html("h2", { id: "dialog-title" }, dialog.title), button("Close", closeDialog)),
      html("div", { key: dialog.title, class: "contents", tabindex: 0 }, dialog.draw(table)),
    ],
  );
}

/** @param {Table} table */
export function drawScreen(table) {
  if (!table.view)
    return html("main", { class: "alone" }, html("h1", {}, "Turnwright"), drawConnection(table.connection));
  const { scene, view, isPhone } = table;
  const controls = isPhone
    ? [drawNotices(table), drawTicker(table), drawPrompt(table), drawTools(table)]
    : [drawTools(table), drawPrompt(table), drawNotices(table), drawMoments(table), drawLog(table)];
  return [
    html(
      "header",
      {},
      html("h1", { id: "title" }, scene.name),
      html("p", { id: "phases" }, view.phases.join(" · ")),
      drawMenu(table),
    ),
    html(
      "main",
      {
        class: classes(isCramped(table) && "cramped", isRoomy(table) && "roomy", `rivals-${densityOf(table).rivals}`),
        tabindex: 0,
      },
      drawRivals(table),
      drawCentre(table),
      drawOwnSeat(table),
    ),
    html("aside", { "aria-label": "Your part" }, controls),
    drawDialog(table),
  ];
}
