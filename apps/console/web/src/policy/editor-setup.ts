import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { StateEffect, StateField, type Extension, type Text } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type DecorationSet,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';

/** The text may have become shorter since the line was named. */
export function startOfLine(text: Text, line: number): number {
  return text.line(Math.min(Math.max(line, 1), text.lines)).from;
}

export const markLines = StateEffect.define<number[]>();

const mistakeMark = Decoration.line({ class: 'mistake' });

const markedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const lines = effects.find((effect): effect is StateEffect<number[]> => effect.is(markLines));
    if (!lines) return marks.map(changes);
    const starts = new Set(lines.value.map((line) => startOfLine(newDoc, line)));
    return Decoration.set(
      [...starts].map((start) => mistakeMark.range(start)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

// The console's colours reach into the shadow root as variables, so both themes follow.
const theme = EditorView.theme({
  '&': { height: '100%', fontSize: '0.78rem' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'ui-monospace, monospace', lineHeight: '1.6' },
  '.cm-content': { padding: '0.5rem 0', caretColor: 'var(--text)' },
  '.cm-gutters': { border: 'none', background: 'var(--sunken)', color: 'var(--muted)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '2.25rem', padding: '0 0.5rem' },
  // Indentation has meaning in YAML, so the rest of a wrapped line must not start at the margin.
  '.cm-line': { padding: '0 0.6rem 0 calc(0.6rem + 6ch)', textIndent: '-6ch' },
  '.cm-activeLine': { background: 'none' },
  '&.cm-focused .cm-activeLine:not(.mistake)': { background: 'var(--accent-wash)' },
  '.cm-line.mistake': { background: 'var(--bad-wash)', boxShadow: 'inset 3px 0 var(--bad)' },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--muted)' },
  { tag: tags.propertyName, color: 'var(--accent)' },
  { tag: tags.string, color: 'var(--good)' },
]);

// Left to type over coloured text, Chromium copies its colour into a style attribute, which the
// content security policy forbids.
const typingOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== 'insertText' || data === null || view.state.selection.main.empty)
      return false;
    view.dispatch(view.state.replaceSelection(data), {
      userEvent: 'input.type',
      scrollIntoView: true,
    });
    return true;
  },
});

/** Tab is left to move the focus, so that the editor is no trap for a keyboard. */
export function yamlEditing(label: string): Extension {
  return [
    yaml(),
    syntaxHighlighting(colours),
    theme,
    lineNumbers(),
    highlightActiveLine(),
    highlightSpecialChars(),
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    markedLines,
    typingOverSelection,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
  ];
}
