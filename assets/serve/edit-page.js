// The editor. The text is the one source: the board, the verdict and the findings follow it, and drawing changes it.

import { showAdvice } from "./advice.js";
import { Line, ask, guarded } from "./api.js";
import { Code } from "./code.js";
import { Drafts } from "./drafts.js";
import { Drawing } from "./drawing.js";
import { byId, onClick } from "./page.js";
import { download, offerLinks, offerToOpen } from "./transfer.js";
import { Verdict } from "./verdict.js";
import { waitFor } from "./waiting.js";

/** A pause in the typing. */
const DELAY_MS = 250;

/** The stem that the server gives a text with no file, and so the name of a model that has none. */
const UNNAMED = "model";

export class EditPage {
  /**
   * @param {Offered[]} offered
   * @param {import("./play-page.js").PlayPage} playPage
   */
  constructor(offered, playPage) {
    this.playPage = playPage;
    this.drafts = new Drafts(offered[0], (text) => this.tell(text));
    this.code = new Code((text, isKey) => {
      this.drafts.write(text, isKey);
      this.changed(DELAY_MS);
    });
    this.drawing = new Drawing((edit) => this.apply(edit), (from) => this.replay(from));
    this.verdict = new Verdict((checked) => this.examined(checked));
    this.reading = new Line();
    this.exporting = new Line();
    this.timer = 0;
    this.hasEntered = false;
    /** Changes on the board go into the text one after another. */
    this.edits = Promise.resolve();
    this.name = byId("draft-name", HTMLInputElement);
    this.wireDrafts(offered);
    this.wireOutputs();
    document.addEventListener("keydown", (event) => this.commanded(event) && event.preventDefault());
  }

  /** @param {Offered[]} offered */
  wireDrafts(offered) {
    const { drafts } = this;
    const starts = byId("template", HTMLSelectElement);
    offered.forEach(({ name }) => starts.add(new Option(name)));
    starts.addEventListener("change", () => {
      const model = offered[starts.selectedIndex - 1];
      if (!model) return;
      this.open(drafts.fresh(model.file ?? model.title, model.yaml, model.file));
      // The arrow keys go on from here.
      starts.value = model.name;
    });
    this.name.addEventListener("change", () => {
      drafts.save({ name: this.name.value.trim() || drafts.current.name, hasNamed: true });
      this.name.value = drafts.current.name;
    });
    onClick("drafts", () => drafts.shelf.browse("Drafts", ({ text }) => `lines: ${text.trimEnd().split("\n").length}`, (draft) => this.open(draft)));
    onClick("open", () =>
      offerToOpen((name, file, { yaml, warnings }) => {
        this.open(drafts.fresh(name, yaml, file));
        // What was pasted may exist nowhere else.
        drafts.save({});
        if (warnings.length > 0) this.tell(warnings.map((warning) => `Warning: ${warning}`).join("\n"));
      }),
    );
  }

  wireOutputs() {
    onClick("download-model", () => download(`${this.stem()}.yaml`, new Blob([this.drafts.current.text], { type: "application/yaml" })));
    onClick("download-pdf", () =>
      this.export("pdf", (pdf) => {
        download(`${this.stem()}.pdf`, pdf);
        const state = this.verdict.state();
        if (state === "multiple") this.tellOfExport("The PDF has the puzzle as it is written, which has several solutions.");
        if (state === "none") this.tellOfExport("The PDF has the puzzle as it is written, which has no solution.");
        if (state === "unknown") this.tellOfExport("The PDF has the puzzle as it is written. Its caption says if it is not proved unique.");
      }),
    );
    onClick("play-model", () => this.export("play", (served) => this.playPage.play(served)));
    onClick("make", () => this.playPage.chooser.open({ ...this.source(), title: this.drafts.current.name }));
    onClick("share", () => offerLinks(this.source()));
  }

  enter() {
    if (!this.hasEntered) this.open(this.drafts.current);
    this.hasEntered = true;
  }

  /** @returns {Source} */
  source() {
    return { yaml: this.drafts.current.text, file: this.drafts.current.file };
  }

  /** @returns {string} For the names of downloads. */
  stem() {
    return this.drafts.current.name.replace(/\.ya?ml(\.gz)?$/i, "");
  }

  showName() {
    if (document.activeElement !== this.name) this.name.value = this.drafts.current.name;
  }

  /** @param {string} text */
  tell(text) {
    byId("notice").textContent = text;
  }

  /** @param {string} text It holds until the model changes. */
  tellOfExport(text) {
    byId("exported").textContent = text;
  }

  /**
   * @template {"pdf" | "play"} Route
   * @param {Route} route
   * @param {(reply: Replies[Route]) => void} use
   */
  export(route, use) {
    const stop = () => this.exporting.restart();
    this.tellOfExport("");
    guarded((message, refusal) => this.tellOfExport(`That did not work: ${refusal?.brief ?? message}`), async () => {
      await this.edits;
      use(await waitFor(byId("outcome"), "Solving", route, this.source(), this.exporting.restart(), stop));
    });
  }

  /** @param {import("./drafts.js").Draft} draft */
  open(draft) {
    this.tell("");
    this.drafts.open(draft);
    this.code.show(draft.text);
    this.code.area.setSelectionRange(0, 0);
    this.code.area.scrollTo(0, 0);
    this.changed(0);
  }

  /** @param {"undos" | "redos"} from */
  replay(from) {
    this.edits = this.edits.then(() => {
      if (!this.drafts.replay(from)) return;
      this.code.show(this.drafts.current.text);
      this.changed(0);
    });
  }

  /**
   * The text and the board have one history.
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key means something.
   */
  commanded({ key, ctrlKey, metaKey, shiftKey, altKey, target }) {
    const isForUs = !byId("edit-page").hidden && !document.querySelector("dialog[open]") && !(target instanceof HTMLInputElement);
    const letter = key.toLowerCase();
    if (!isForUs || !(ctrlKey || metaKey) || altKey || (letter !== "z" && letter !== "y")) return false;
    this.replay(letter === "y" || shiftKey ? "redos" : "undos");
    return true;
  }

  /** @param {Edit} change */
  apply(change) {
    const asked = this.drafts.current;
    // An entry's number holds only in the text that the doctor saw.
    const isStale = () => this.drafts.current.id !== asked.id || ("remove" in change && this.drafts.current.text !== asked.text);
    const edit = async () => {
      const source = this.source();
      const { yaml } = await ask("edit", { ...source, change });
      if (isStale()) return this.drawing.pen.say("Nothing was changed, since the text had changed meanwhile.", true);
      // What has been typed since then must not be written over.
      if (this.drafts.current.text !== source.yaml) return void (await edit());
      if (yaml === source.yaml) return;
      this.drafts.write(yaml, false);
      this.code.show(yaml);
      this.changed(0);
    };
    /** @type {(message: string, refusal?: import("./api.js").Refusal) => void} */
    const refused = (message, refusal) => {
      this.drawing.pen.say(`Nothing was changed: ${refusal?.brief ?? message}.`, true);
      const checked = this.drawing.easel?.checked;
      if (checked) this.examined(checked);
    };
    this.edits = this.edits.then(() => guarded(refused, edit));
  }

  /** @param {number} delay All that was said of the old text goes at once. */
  changed(delay) {
    const signal = this.reading.restart();
    const { undos, redos } = this.drafts.history();
    this.drawing.tools.undos.disabled = undos.length === 0;
    this.drawing.tools.redos.disabled = redos.length === 0;
    this.exporting.restart();
    this.tellOfExport("");
    byId("template", HTMLSelectElement).value = "";
    this.showName();
    this.verdict.reset("checking", "Checking…");
    this.drawing.showFindings(undefined);
    byId("findings").replaceChildren();
    byId("error").classList.add("stale");
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => guarded((message, refusal) => this.fail(message, refusal), () => this.read(signal)), delay);
  }

  /** @param {AbortSignal} signal */
  async read(signal) {
    const source = this.source();
    const stop = () => {
      this.reading.restart();
      this.verdict.reset("unknown", "Not known yet", "The reading was stopped.");
    };
    const drawn = await waitFor(byId("verdict"), "Drawing", "draw", source, signal, stop);
    this.showFault("", undefined);
    this.drawing.open(drawn);
    if (drawn.title !== UNNAMED) this.drafts.retitle(drawn.title);
    this.showName();
    if (drawn.isTemplate) this.verdict.reset("template", "A template", "Make a puzzle fills in what it leaves open.");
    else await this.verdict.search(source, false);
  }

  /**
   * @param {string} message
   * @param {import("./api.js").Refusal} [refusal]
   */
  fail(message, refusal) {
    const isInText = refusal?.file === (this.drafts.current.file ?? `${UNNAMED}.yaml`);
    const line = (isInText && refusal.line) || undefined;
    this.showFault(message, line);
    this.verdict.reset("error", line ? `Mistake on line ${line}` : "No verdict", refusal?.brief ?? message);
  }

  /**
   * @param {string} message With one, the board is that of an earlier text, and is shown so.
   * @param {number | undefined} line
   */
  showFault(message, line) {
    byId("error").textContent = message;
    byId("error").classList.remove("stale");
    this.code.blame(line);
    for (const id of ["easel", "rules"]) byId(id).classList.toggle("stale", message !== "");
  }

  /** @param {Checked} checked */
  examined(checked) {
    this.drawing.showFindings(checked);
    if (this.drawing.easel) showAdvice(byId("findings"), this.drawing.easel.data, checked, (edit) => this.apply(edit));
  }
}
