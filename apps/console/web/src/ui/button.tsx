import type { ComponentProps, ReactNode } from 'react';
import { usePreference } from './preferences.js';
import { useShortcut } from './shortcuts.js';

interface ButtonProps extends Omit<ComponentProps<'button'>, 'onClick' | 'className'> {
  look?: 'primary' | 'danger' | 'plain' | 'quiet';
  shortcut?: string;
  /** Unlike `disabled`, it keeps the focus. */
  busy?: boolean;
  /** Looks unavailable, and still tells `onPress` of each attempt. */
  waiting?: boolean;
  onPress?: () => void;
}

export function Button(props: ButtonProps): ReactNode {
  const { look = 'plain', shortcut, busy, waiting, onPress, children, ...rest } = props;
  const showsKey = usePreference('shortcuts') === 'on' && shortcut;
  const press = (): void => {
    if (!busy && !rest.disabled) onPress?.();
  };
  useShortcut(shortcut, press);
  return (
    <button
      type="button"
      className={`button ${look}`}
      aria-disabled={busy || waiting || undefined}
      aria-keyshortcuts={showsKey || undefined}
      onClick={press}
      // A held Enter would press the button again and again.
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
      {...rest}
    >
      {children}
      {showsKey && <kbd aria-hidden>{shortcut}</kbd>}
    </button>
  );
}
