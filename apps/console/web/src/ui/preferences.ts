import { useSyncExternalStore } from 'react';

const choices = {
  theme: ['system', 'light', 'dark'],
  shortcuts: ['on', 'off'],
} as const;

type Name = keyof typeof choices;
type Choice<N extends Name> = (typeof choices)[N][number];

export const themes = choices.theme;

const chosen = new Map<Name, string>();
const listeners = new Set<() => void>();

/** A browser may forbid storage. The choice then lasts as long as the page. */
function withStorage<T>(action: (storage: Storage) => T): T | undefined {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

export function preference<N extends Name>(name: N): Choice<N> {
  const value = chosen.get(name) ?? withStorage((storage) => storage.getItem(`makegood.${name}`));
  return choices[name].find((choice) => choice === value) ?? choices[name][0];
}

function applyTheme(): void {
  document.documentElement.dataset.theme = preference('theme');
}

export function prefer<N extends Name>(name: N, choice: Choice<N>): void {
  chosen.set(name, choice);
  withStorage((storage) => storage.setItem(`makegood.${name}`, choice));
  applyTheme();
  for (const notify of listeners) notify();
}

function subscribe(notify: () => void): () => void {
  listeners.add(notify);
  return () => listeners.delete(notify);
}

export function usePreference<N extends Name>(name: N): Choice<N> {
  return useSyncExternalStore(subscribe, () => preference(name));
}

applyTheme();
