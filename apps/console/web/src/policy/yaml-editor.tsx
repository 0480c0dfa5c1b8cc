import { Annotation } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import {
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useRef,
  type ReactNode,
  type Ref,
} from 'react';
import { markLines, startOfLine, yamlEditing } from './editor-setup.js';

export interface EditorHandle {
  goToLine: (line: number) => void;
}

interface YamlEditorProps {
  label: string;
  text: string;
  onChange: (text: string) => void;
  mistakes?: { line: number | null }[];
  ref?: Ref<EditorHandle>;
}

const fromOutside = Annotation.define<true>();

export function YamlEditor({ label, text, onChange, mistakes, ref }: YamlEditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const firstText = useEffectEvent(() => text);
  const onTyped = useEffectEvent(onChange);

  useEffect(() => {
    if (!host.current) return undefined;
    // In a document CodeMirror injects a <style>, which the content security policy forbids.
    // In a shadow root it adopts a style sheet instead.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: 'open' });
    const listener = EditorView.updateListener.of(({ transactions, state }) => {
      const isTyped = transactions.some((each) => each.docChanged && !each.annotation(fromOutside));
      if (isTyped) onTyped(state.doc.toString());
    });
    const extensions = [yamlEditing(label), listener];
    const view = new EditorView({ root, parent: root, doc: firstText(), extensions });
    editor.current = view;
    return () => view.destroy();
  }, [label]);

  useEffect(() => {
    const view = editor.current;
    if (!view || view.state.toText(text).eq(view.state.doc)) return;
    const changes = { from: 0, to: view.state.doc.length, insert: text };
    view.dispatch({ changes, annotations: fromOutside.of(true) });
  }, [text]);

  useEffect(() => {
    const lines = (mistakes ?? []).flatMap(({ line }) => line ?? []);
    editor.current?.dispatch({ effects: markLines.of(lines) });
  }, [mistakes]);

  useImperativeHandle(
    ref,
    () => ({
      goToLine(line) {
        const view = editor.current;
        if (!view) return;
        const anchor = startOfLine(view.state.doc, line);
        const effects = EditorView.scrollIntoView(anchor, { y: 'nearest', yMargin: 120 });
        view.dispatch({ selection: { anchor }, effects });
        view.focus();
      },
    }),
    [],
  );

  return <div ref={host} className="code-editor" />;
}
