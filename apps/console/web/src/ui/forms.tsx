import { Dialog as Base } from '@base-ui/react/dialog';
import { useMutation } from '@tanstack/react-query';
import { useRef, type ReactNode } from 'react';
import { Button } from './button.js';
import { Failure } from './notices.js';

/** Gives what was typed into the field of that name. */
export type Typed = (name: string) => string;

interface FormProps {
  submit: string;
  look?: 'primary' | 'danger';
  /** What it throws is shown in the form. */
  onSubmit: (typed: Typed) => Promise<unknown>;
  onCancel?: () => void;
  children?: ReactNode;
}

function typedIn(form: HTMLFormElement): Typed {
  const data = new FormData(form);
  return (name) => {
    const value = data.get(name);
    return typeof value === 'string' ? value : '';
  };
}

export function Form(props: FormProps): ReactNode {
  const { submit, look = 'primary', onSubmit, onCancel, children } = props;
  const { mutate, isPending, error } = useMutation({ mutationFn: onSubmit });
  const isSending = useRef(false);
  return (
    <form
      className="stack"
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
      onSubmit={(event) => {
        event.preventDefault();
        if (isSending.current) return;
        isSending.current = true;
        mutate(typedIn(event.currentTarget), { onSettled: () => (isSending.current = false) });
      }}
    >
      {children}
      <Failure error={error} />
      <div className="form-actions">
        {onCancel && <Button onPress={onCancel}>Cancel</Button>}
        <Button type="submit" look={look} busy={isPending}>
          {submit}
        </Button>
      </div>
    </form>
  );
}

interface DialogProps {
  title: string;
  about?: ReactNode;
  wide?: boolean;
  onClose: () => void;
  children?: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, about, wide, onClose, children }: DialogProps): ReactNode {
  return (
    <Base.Root open disablePointerDismissal onOpenChange={onClose}>
      <Base.Portal>
        <Base.Backdrop className="backdrop" />
        <Base.Popup className={`dialog stack ${wide ? 'wide' : ''}`}>
          <header>
            <Base.Title>{title}</Base.Title>
            {about && <Base.Description className="muted">{about}</Base.Description>}
          </header>
          {children}
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}

export function FormDialog(props: DialogProps & Omit<FormProps, 'onCancel'>): ReactNode {
  const { title, about, wide, onClose, ...form } = props;
  return (
    <Dialog title={title} about={about} wide={wide} onClose={onClose}>
      <Form {...form} onCancel={onClose} />
    </Dialog>
  );
}

export function DoneButton({ onPress }: { onPress: () => void }): ReactNode {
  return (
    <div className="form-actions">
      <Button look="primary" onPress={onPress}>
        Done
      </Button>
    </div>
  );
}
