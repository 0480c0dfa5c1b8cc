import { useEffect, useEffectEvent } from 'react';
import { preference } from './preferences.js';

const takesText = 'input:not([type=checkbox]), textarea, select, .code-editor';

function isForThePage(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return false;
  if (event.target instanceof Element && event.target.closest(takesText)) return false;
  return preference('shortcuts') === 'on' && !document.querySelector('.dialog');
}

/** A key that is held down counts once, unless it `repeats`. */
export function useShortcut(
  key: string | undefined,
  action: () => void,
  { repeats = false } = {},
): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    // A browser's autofill sends key events that have no key.
    if (!key || event.key?.toLowerCase() !== key.toLowerCase() || !isForThePage(event)) return;
    event.preventDefault();
    if (repeats || !event.repeat) action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    // Before a dialog sees it, so that the Escape which closes one does nothing else.
    window.addEventListener('keydown', listener, { capture: true });
    return () => window.removeEventListener('keydown', listener, { capture: true });
  }, []);
}
