import { useState, type ReactNode } from 'react';
import { Button } from '../ui/button.js';
import { Input } from '../ui/fields.js';
import { Dialog } from '../ui/forms.js';

export interface Secret {
  title: string;
  about: ReactNode;
  label: string;
  value: string;
}

/** For what the service shows once and never again. */
export function SecretDialog(props: Secret & { onClose: () => void }): ReactNode {
  const { title, about, label, value, onClose } = props;
  const [outcome, setOutcome] = useState('');
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(value);
      setOutcome('Copied.');
    } catch {
      setOutcome('The browser would not copy it. Select it, and copy it by hand.');
    }
  };
  return (
    <Dialog title={title} about={about} onClose={onClose}>
      <Input
        label={label}
        className="code"
        value={value}
        readOnly
        onFocus={({ target }) => target.select()}
      />
      <div className="form-actions">
        <small className="grow" role="status">
          {outcome}
        </small>
        <Button onPress={onClose}>Done</Button>
        <Button look="primary" onPress={() => void copy()}>
          Copy
        </Button>
      </div>
    </Dialog>
  );
}
