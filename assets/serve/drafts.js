// The editor's named drafts, with undo and redo. A draft is stored from its first change on.

import * as storage from "../player/storage.js";
import { TabMemory } from "./page.js";
import { Shelf } from "./shelf.js";

/** Keys with shorter pauses between them are one step to undo. */
const BURST_MS = 1000;

/** So many steps to undo outlast a reload, as far as they fit in so many characters. All drafts share about 5 MB. */
const [SAVED_STEPS, SAVED_CHARACTERS] = [20, 100000];

/**
 * It goes by its model's name, unless it came from a `file` or the user `hasNamed` it.
 * @typedef {import("./shelf.js").Shelved & {text: string, file: string | null, hasNamed?: boolean, undos?: string[]}} Draft
 */

/** @typedef {{undos: string[], redos: string[], typedAt: number}} History */

export class Drafts {
  /**
   * @param {Offered} first
   * @param {(text: string) => void} tell
   */
  constructor(first, tell) {
    this.tell = tell;
    /** @type {Shelf<Draft>} */
    this.shelf = new Shelf("draft");
    /** @type {TabMemory<Draft>} */
    this.memory = new TabMemory("draft", first);
    /** @type {Map<string, History>} */
    this.histories = new Map();
    // The first release kept one text.
    const edited = storage.read("edited");
    if (edited !== null && this.shelf.put(this.fresh("My draft", edited, null))) storage.forget("edited");

    const recalled = this.memory.recall();
    const latest = first.file === null ? this.shelf.all().find(({ deleted }) => !deleted) : undefined;
    /** @type {Draft} As this tab last read or wrote it. */
    this.current = (recalled && (this.shelf.get(recalled.id) ?? recalled)) ?? latest ?? this.fresh(first.file ?? first.title, first.yaml, first.file);
    this.memory.keep(this.current);
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {string | null} file
   * @returns {Draft}
   */
  fresh(name, text, file) {
    const id = crypto.randomUUID();
    return { id, name: this.unique(name, id), text, file, touched: Date.now() };
  }

  /**
   * @param {string} name
   * @param {string} id
   * @returns {string} With a number, if another draft has that name.
   */
  unique(name, id) {
    const taken = new Set(this.shelf.all().filter((draft) => draft.id !== id).map((draft) => draft.name));
    let unique = name;
    for (let number = 2; taken.has(unique); number++) unique = `${name} (${number})`;
    return unique;
  }

  /** @param {string} title The name of the current draft's model. */
  retitle(title) {
    const stored = this.shelf.get(this.current.id);
    if (!stored || stored.text !== this.current.text || stored.hasNamed || stored.file !== null) return;
    this.current = { ...stored, name: this.unique(title, stored.id) };
    this.shelf.put(this.current);
  }

  /** @param {Draft} draft */
  open(draft) {
    const left = this.shelf.get(this.current.id);
    this.current = draft;
    this.memory.keep(draft);
    if (left && !left.deleted && left.id !== draft.id) this.tell(`“${left.name}” is kept under Drafts.`);
  }

  /** @returns {History} The current draft's. */
  history() {
    const history = this.histories.get(this.current.id) ?? { undos: [...(this.current.undos ?? [])], redos: [], typedAt: 0 };
    this.histories.set(this.current.id, history);
    return history;
  }

  /**
   * @param {string} text
   * @param {boolean} isKey Whether one key made the change, so that it may join the step before.
   */
  write(text, isKey) {
    const history = this.history();
    if (!isKey || Date.now() - history.typedAt > BURST_MS) history.undos.push(this.current.text);
    Object.assign(history, { redos: [], typedAt: isKey ? Date.now() : 0 });
    this.save({ text });
  }

  /**
   * @param {"undos" | "redos"} from
   * @returns {boolean} Whether there was a step.
   */
  replay(from) {
    const history = this.history();
    const text = history[from].pop();
    if (text === undefined) return false;
    history[from === "undos" ? "redos" : "undos"].push(this.current.text);
    history.typedAt = 0;
    this.save({ text });
    return true;
  }

  /**
   * If another tab has changed the draft since this one read it, both texts are kept.
   * @param {Partial<Draft>} change
   */
  save(change) {
    const stored = this.shelf.get(this.current.id);
    if (stored && stored.text !== this.current.text) {
      const history = this.history();
      this.histories.delete(this.current.id);
      this.current = { ...this.fresh(stored.name, this.current.text, this.current.file), hasNamed: true };
      this.histories.set(this.current.id, history);
      this.tell(`Another tab has changed “${stored.name}”, so this one goes on as “${this.current.name}”. Both are under Drafts.`);
    } else if (stored) {
      this.current = stored;
    }
    const steps = Math.min(SAVED_STEPS, Math.ceil(SAVED_CHARACTERS / (this.current.text.length + 1)));
    const undos = this.history().undos.slice(-steps);
    this.current = { ...this.current, ...change, undos, touched: Date.now(), deleted: undefined };
    this.memory.keep(this.current);
    if (!this.shelf.put(this.current)) this.tell("The browser is not saving this draft. Download the model to keep it.");
  }
}
