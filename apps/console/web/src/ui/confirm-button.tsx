import { useState, type ReactNode } from 'react';
import { Button } from './button.js';
import { FormDialog } from './forms.js';

interface ConfirmButtonProps {
  label: string;
  look?: 'primary' | 'quiet';
  disabled?: boolean;
  title: string;
  /** What will happen. */
  about: string;
  /** By default, the label. */
  submit?: string;
  /** What it throws is shown in the dialog. */
  onConfirm: () => Promise<unknown> | void;
}

/** A button that asks first. */
export function ConfirmButton(props: ConfirmButtonProps): ReactNode {
  const { label, look, disabled, title, about, submit = label, onConfirm } = props;
  const [isOpen, setOpen] = useState(false);
  const confirm = async (): Promise<void> => {
    await onConfirm();
    setOpen(false);
  };
  return (
    <>
      <Button look={look} disabled={disabled} onPress={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <FormDialog
          title={title}
          about={about}
          submit={submit}
          onSubmit={confirm}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
