// Starts the local page, and turns between playing and editing.

import { followTheme } from "./player/settings.js";
import { guarded, models } from "./serve/api.js";
import { EditPage } from "./serve/edit-page.js";
import { byId } from "./serve/page.js";
import { PlayPage } from "./serve/play-page.js";

followTheme();
guarded((text) => (byId("message").textContent = text), async () => {
  const offered = await models();
  const playPage = new PlayPage(offered);
  const editPage = new EditPage(offered, playPage);
  const turn = () => {
    // A user who names a file of their own has come to work on it.
    const isEditing = location.hash === "#edit" || (location.hash === "" && offered[0].file !== null);
    byId("edit-page").hidden = !isEditing;
    byId("play-page").hidden = byId("play-actions").hidden = isEditing;
    for (const link of document.querySelectorAll("a")) {
      link.ariaCurrent = (link.hash === "#edit") === isEditing ? "page" : null;
    }
    if (isEditing) editPage.enter();
    else playPage.enter();
  };
  addEventListener("hashchange", turn);
  turn();
});
