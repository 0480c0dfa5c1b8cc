// What the browser keeps for this console, shared by its tabs.

/** A browser may forbid storage, or have no room. A value then lasts as long as the page. */
const unstored = new Map<string, string | null>();
const listeners = new Set<() => void>();

function notifyAll(): void {
  for (const notify of listeners) notify();
}

export function stored(name: string): string | null {
  const kept = unstored.get(name);
  if (kept !== undefined) return kept;
  try {
    return localStorage.getItem(`makegood.${name}`);
  } catch {
    return null;
  }
}

/** Null removes it. */
export function store(name: string, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(`makegood.${name}`);
    else localStorage.setItem(`makegood.${name}`, value);
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
  notifyAll();
}

export function survivesReload(name: string): boolean {
  return !unstored.has(name);
}

export function watchStorage(notify: () => void): () => void {
  listeners.add(notify);
  return () => listeners.delete(notify);
}

window.addEventListener('storage', notifyAll);
