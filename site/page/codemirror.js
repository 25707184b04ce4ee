// The code editor itself. The build bundles this file with the parts of CodeMirror that it imports.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  forceParsing,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Compartment, EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** @typedef {import("./editor.js").State} State */
/** @typedef {import("@codemirror/state").Text} Text */

const INDENT = "    ";
const LONGEST = 100_000; // Characters. Every change sends the whole text.

const look = EditorView.theme(
  {
    "&": { height: "100%", color: "var(--plain)", background: "var(--surface)" },
    ".cm-scroller": { fontFamily: "inherit", lineHeight: "1.4", overscrollBehavior: "contain" },
    ".cm-content": { caretColor: "var(--accent)" },
    ".cm-gutters": { color: "var(--quiet)", background: "var(--surface)", border: "none" },
    ".cm-activeLineGutter": { color: "var(--plain)", background: "var(--raised)" },
    ".cm-specialChar": { color: "var(--bad)" },
    ".wrong": {
      background: "color-mix(in srgb, var(--bad) 22%, transparent)",
      boxShadow: "inset 3px 0 var(--bad)",
    },
  },
  { dark: true },
);
const highlighting = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--box)" },
  { tag: tags.comment, color: "var(--quiet)" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    color: "var(--berry)",
    fontWeight: "bold",
  },
]);

/** @type {import("@codemirror/state").StateEffectType<number | null>} */
const markLine = StateEffect.define();
const wrongLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const effect = effects.find((each) => each.is(markLine));
    if (!effect) return marks.map(changes);
    if (!effect.value) return Decoration.none;
    return Decoration.set(
      Decoration.line({ class: "wrong" }).range(lineAt(newDoc, effect.value).from),
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});
// The rest of a wrapped line starts to the right of its beginning, as indentation has a meaning.
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const marks = Array.from({ length: doc.lines }, (_, index) => {
    const { from, text } = doc.line(index + 1);
    const hang = Math.min(text.search(/[^ ]|$/) + 2, 18);
    const style = `padding-left: calc(6px + ${hang}ch); text-indent: -${hang}ch`;
    return Decoration.line({ attributes: { style } }).range(from);
  });
  return Decoration.set(marks);
});
const wording = new Compartment();

export class Editor {
  /** @type {State | undefined} */
  #shown;
  #view;
  #send;

  /**
   * @param {HTMLElement} host
   * @param {(kind: string, ...data: unknown[]) => void} send
   */
  constructor(host, send) {
    // The page's security policy allows no new <style>. In a shadow root, CodeMirror needs none.
    this.#view = new EditorView({ parent: host.attachShadow({ mode: "open" }) });
    this.#send = send;
  }

  /**
   * @param {State} state
   * @param {string} text Is loaded if the edition is new.
   * @param {boolean} isComing Whether the editor was hidden until now.
   */
  show(state, text, isComing) {
    const view = this.#view;
    const last = this.#shown?.name === state.name ? this.#shown : undefined;
    const isNewText = state.edition !== last?.edition && text !== view.state.doc.toString();
    this.#shown = state;
    if (!last) view.setState(EditorState.create({ doc: text, extensions: this.#extensions() }));
    else if (isNewText) {
      const changes = { from: 0, to: view.state.doc.length, insert: text };
      view.dispatch({ changes, userEvent: "load", filter: false });
    }
    view.dispatch({ effects: wording.reconfigure(wordsOf(state)) });
    const { doc } = view.state;
    if (isNewText || state.startLine !== last?.startLine) {
      const line = lineAt(doc, state.startLine);
      const effects = EditorView.scrollIntoView(line.from, { y: "start" });
      view.dispatch({ selection: placeToWrite(doc, line.to), effects });
    }
    if (isNewText || state.wrongLine !== last?.wrongLine) {
      view.dispatch({ effects: markLine.of(state.wrongLine) });
      const line = state.wrongLine && lineAt(doc, state.wrongLine);
      if (line) view.dispatch({ effects: EditorView.scrollIntoView(line.from, { yMargin: 40 }) });
    }
    if (state.takesFocus && (isComing || state.startLine !== last?.startLine)) view.focus();
  }

  blur() {
    this.#view.contentDOM.blur();
  }

  #extensions() {
    const check = () => {
      this.#send("code-check");
      return true;
    };
    let isOwnKey = false;
    return [
      EditorView.domEventHandlers({
        // The key that opened the lesson may still be held down.
        keydown(event) {
          isOwnKey ||= !event.repeat;
          return !isOwnKey;
        },
        blur() {
          isOwnKey = false;
        },
        drop: (event) => Boolean(event.dataTransfer?.files.length), // The game opens files.
      }),
      keymap.of([
        ...["Ctrl-Enter", "Mod-Enter", "Mod-s"].map((key) => ({ key, run: check })),
        { key: "Tab", run: indentMore, shift: indentLess },
        { key: "Escape", run: leave },
        { key: "Enter", run: finishParsing },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (!docChanged || transactions.every((each) => each.isUserEvent("load"))) return;
        this.#send("code-typed", this.#shown?.edition, state.doc.toString());
      }),
      EditorState.changeFilter.of(({ newDoc, startState }) => {
        const fits = newDoc.length <= Math.max(LONGEST, startState.doc.length);
        if (!fits) this.#send("code-too-long", LONGEST);
        return fits;
      }),
      EditorView.inputHandler.of(straightenQuotes),
      EditorView.clipboardInputFilter.of((text) =>
        text.replace(/\t/g, INDENT).replace(/\xa0/g, " "),
      ),
      [pythonLanguage, indentUnit.of(INDENT), indentOnInput(), bracketMatching(), history()],
      [
        lineNumbers(),
        highlightActiveLineGutter(),
        highlightSpecialChars(),
        EditorView.lineWrapping,
      ],
      [look, syntaxHighlighting(highlighting), wrongLine, hangingIndent, wording.of([])],
    ];
  }
}

/** @param {State} state */
function wordsOf({ words: { label, help, ...phrases } }) {
  return [
    EditorView.contentAttributes.of({ "aria-label": label, "aria-description": help }),
    EditorState.phrases.of(phrases),
  ];
}

/** @type {(doc: Text, number: number) => import("@codemirror/state").Line} */
function lineAt(doc, number) {
  return doc.line(Math.max(1, Math.min(number, doc.lines)));
}

/**
 * Selects the `pass` of the step whose comment is at `from`. Once that has gone, it stays there.
 * @type {(doc: Text, from: number) => { anchor: number, head?: number }}
 */
function placeToWrite(doc, from) {
  const [step] = doc.sliceString(from).split(/^ *# \d+\. /m);
  const at = step.search(/(?<=^ +)pass$/m);
  return at < 0 ? { anchor: from } : { anchor: from + at, head: from + at + "pass".length };
}

/**
 * A new line's indent comes from the syntax tree, which lags behind the typing on a slow machine.
 * @param {EditorView} view
 */
function finishParsing(view) {
  forceParsing(view, view.state.doc.length, 2000);
  return false; // The usual command for the key runs next.
}

/** @param {EditorView} view */
function leave(view) {
  view.contentDOM.blur(); // Now the keys are the game's, and Tab goes on to its buttons.
  return true;
}

/**
 * Some phones' keyboards curl quotes even where correction is off, and Python would refuse them.
 * @type {(view: EditorView, from: number, to: number, text: string) => boolean}
 */
function straightenQuotes(view, from, to, text) {
  const insert = text.replace(/[‘’‚]/g, "'").replace(/[“”„]/g, '"');
  if (insert === text || view.composing) return false;
  const selection = { anchor: from + insert.length };
  view.dispatch({ changes: { from, to, insert }, selection, userEvent: "input.type" });
  return true;
}
