import type { ReactNode } from 'react';
import { Toggle } from '../ui/fields.js';
import { Dialog, DoneButton } from '../ui/forms.js';
import { prefer, usePreference } from '../ui/preferences.js';

const groups = {
  Anywhere: { '/': 'Search', '?': 'This list' },
  'In the queue': { J: 'Next row', K: 'Previous row', Enter: 'Open', X: 'Select' },
  'On a case': {
    A: 'Approve',
    R: 'Reject',
    L: 'Approve less',
    Q: 'Ask the customer',
    S: 'Pass to a senior',
    E: 'Make an exception',
    N: 'Write a reason',
    C: 'Claim or release',
    J: 'Next case',
    K: 'Previous case',
    U: 'Up to the queue',
  },
};

export function ShortcutsToggle(): ReactNode {
  return (
    <Toggle
      label="Single-key shortcuts"
      hint="Turn them off if you dictate, or press keys by accident."
      checked={usePreference('shortcuts') === 'on'}
      onChange={(on) => prefer('shortcuts', on ? 'on' : 'off')}
    />
  );
}

export function ShortcutsDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      {Object.entries(groups).map(([place, keys]) => (
        <section key={place}>
          <h3>{place}</h3>
          <ul className="shortcuts">
            {Object.entries(keys).map(([key, effect]) => (
              <li key={key}>
                <kbd>{key}</kbd> {effect}
              </li>
            ))}
          </ul>
        </section>
      ))}
      <ShortcutsToggle />
      <DoneButton onPress={onClose} />
    </Dialog>
  );
}
