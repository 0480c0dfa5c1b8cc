import { useSyncExternalStore } from 'react';
import { store, stored, watchStorage } from './storage.js';

const choices = {
  theme: ['system', 'light', 'dark'],
  shortcuts: ['on', 'off'],
} as const;

type Name = keyof typeof choices;
type Choice<N extends Name> = (typeof choices)[N][number];

export const themes = choices.theme;

export function preference<N extends Name>(name: N): Choice<N> {
  const value = stored(name);
  return choices[name].find((choice) => choice === value) ?? choices[name][0];
}

function applyTheme(): void {
  document.documentElement.dataset.theme = preference('theme');
}

export function prefer<N extends Name>(name: N, choice: Choice<N>): void {
  store(name, choice);
}

export function usePreference<N extends Name>(name: N): Choice<N> {
  return useSyncExternalStore(watchStorage, () => preference(name));
}

applyTheme();
watchStorage(applyTheme);
