// What the prover makes of the rules: the proof, the puzzle to play, the handout and the certificate.

import { say, summary } from "./activity.js";
import { byId, element } from "./dom.js";
import { failureBox } from "./editor.js";
import { bytesOf, download } from "./files.js";
import { layOut } from "./play/index.js";
import { Cancelled, Refused } from "./prover.js";
import { titleOf } from "./shelf.js";

/** @import { Editor } from "./editor.js" */
/** @import { Prover } from "./prover.js" */
/** @import { Report } from "./protocol.js" */

const MOST_MEBIBYTES_OF_A_CERTIFICATE = 64;
/** @type {Record<string, string>} */
const ENDINGS = { html: "html", latex: "tex", markdown: "md", certificate: "json" };

const [proofPanel, playPanel, checked] = ["proof-panel", "play-panel", "checked"].map((id) =>
  byId(id, HTMLElement),
);

export class Results {
  #prover;
  #editor;
  /** The rules whose proof is shown. @type {{ source: string, summary: string, isLaidOut: boolean } | undefined} */
  #shown;
  /** Counts the pieces of work, so that one that was replaced keeps quiet. */
  #latest = 0;

  /**
   * @param {Prover} prover
   * @param {Editor} editor
   */
  constructor(prover, editor) {
    this.#prover = prover;
    this.#editor = editor;
  }

  clear() {
    this.#shown = undefined;
    for (const panel of [proofPanel, playPanel, checked]) panel.replaceChildren();
    this.noteEdit();
  }

  /** Says so if what is shown belongs to other rules than the editor's. */
  noteEdit() {
    const isStale = this.#shown !== undefined && this.#shown.source !== this.#editor.text;
    byId("results", HTMLElement).classList.toggle("stale", isStale);
    checked.replaceChildren();
    if (this.#shown)
      say(isStale ? "The rules have changed. Press Prove to bring this up to date." : this.#shown.summary);
  }

  /** Whether there is now a proof to see. */
  prove() {
    this.#prover.cancel();
    return this.#work("Proving…", async (source) => {
      const report = await this.#prover.ask("prove", { source });
      if (source === this.#editor.text) this.#editor.showFailure(undefined);
      this.#shown = { source, summary: summary(report), isLaidOut: false };
      showReport(proofPanel, report);
      playPanel.replaceChildren();
      this.noteEdit();
      this.layOutIfSeen();
    });
  }

  layOutIfSeen() {
    const shown = this.#shown;
    if (playPanel.hidden || !shown || shown.isLaidOut) return;
    shown.isLaidOut = true;
    const panel = element("div");
    playPanel.replaceChildren(panel);
    layOut(panel, this.#prover, shown.source).catch((error) => {
      shown.isLaidOut = false;
      if (!(error instanceof Refused || error instanceof Cancelled)) throw error;
      const why =
        error instanceof Refused ? `This puzzle cannot be played here: ${error.message}.` : "Cancelled.";
      panel.replaceChildren(element("p", {}, why));
    });
  }

  /** @param {string} paper */
  download(paper) {
    const parts = [...byId("parts", HTMLElement).querySelectorAll("input")]
      .filter((box) => box.checked)
      .map((box) => box.value);
    if (paper !== "certificate" && parts.length === 0) return say("Tick at least one part of the handout.");
    this.#work("Writing…", async (source) => {
      download(
        titleOf(source) ?? "",
        ENDINGS[paper],
        await this.#prover.ask("write", { source, paper, parts }),
      );
      say("The file is among your downloads.");
    });
  }

  /** @param {File} certificate */
  check(certificate) {
    checked.replaceChildren();
    this.#work("Checking…", async (source) => {
      try {
        const file = await bytesOf(certificate, MOST_MEBIBYTES_OF_A_CERTIFICATE);
        const report = await this.#prover.ask("check", { source, file });
        showReport(checked, report);
        say(`From ${certificate.name}: ${summary(report)}`);
      } catch (error) {
        if (!(error instanceof Refused) || error.failure.line) throw error;
        checked.replaceChildren(failureBox(error.failure));
        say(`${certificate.name} could not be checked.`);
      }
    });
  }

  /**
   * @param {string} doing
   * @param {(source: string) => Promise<void>} work
   */
  async #work(doing, work) {
    const [source, turn] = [this.#editor.text, ++this.#latest];
    say(doing);
    try {
      await work(source);
      return true;
    } catch (error) {
      if (!(error instanceof Refused || error instanceof Cancelled)) throw error;
      if (turn !== this.#latest) return false;
      if (error instanceof Refused && source === this.#editor.text) this.#editor.showFailure(error.failure);
      const outcome =
        error instanceof Cancelled ? "Cancelled." : "Nothing was proved: see the message under the rules.";
      say(
        this.#shown && this.#shown.source !== this.#editor.text
          ? `${outcome} This is for the earlier rules.`
          : outcome,
      );
      return false;
    }
  }
}

/**
 * @param {HTMLElement} panel
 * @param {Report} report
 */
function showReport(panel, report) {
  // The one place where markup enters the page. The engine has escaped all of the user's text.
  panel.innerHTML = report.html;
  /** @type {{ warnings?: string[] }} */
  const { warnings = [] } = JSON.parse(report.json);
  panel.prepend(...warnings.map((warning) => failureBox({ message: `warning: ${warning}` })));
}
