import { useEffect, useState } from 'react';

const glanceMs = 700;

interface Seen {
  isSeen: boolean;
  /** Runs the action only if the reviewer can have seen what it is about. */
  onceSeen: (action: () => void) => void;
}

/**
 * The next case appears under the finger that decided the last. So a case takes no decision until
 * it has been on the screen for a moment, and each press before then starts that moment again.
 */
export function useSeen(subject: string): Seen {
  const [seen, setSeen] = useState<string>();
  const [earlyPresses, setEarlyPresses] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => setSeen(subject), glanceMs);
    return () => clearTimeout(timer);
  }, [subject, earlyPresses]);

  const isSeen = seen === subject;
  // Someone may still be typing into a field that went away with the last subject.
  useEffect(() => {
    const onKeyDown = ({ target }: KeyboardEvent): void => {
      if (!isSeen && target === document.body) setEarlyPresses((count) => count + 1);
    };
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, [isSeen]);

  return {
    isSeen,
    onceSeen: (action) => (isSeen ? action() : setEarlyPresses((count) => count + 1)),
  };
}
