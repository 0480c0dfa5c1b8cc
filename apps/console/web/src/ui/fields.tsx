import { Switch } from '@base-ui/react/switch';
import { useId, type ComponentProps, type ReactNode } from 'react';

interface Labelled {
  label: string;
  hint?: ReactNode;
}

interface FieldProps extends Labelled {
  children: (control: { id: string; 'aria-describedby': string | undefined }) => ReactNode;
}

function Field({ label, hint, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Input({ label, hint, ...input }: Labelled & ComponentProps<'input'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => <input autoComplete="off" {...control} {...input} />}
    </Field>
  );
}

export function TextArea(props: Labelled & ComponentProps<'textarea'>): ReactNode {
  const { label, hint, ...area } = props;
  return (
    <Field label={label} hint={hint}>
      {(control) => <textarea rows={3} {...control} {...area} />}
    </Field>
  );
}

interface SelectProps<T extends string> extends Labelled {
  value: T;
  options: (readonly [value: T, label: string])[];
  onChange: (value: T) => void;
}

export function Select<T extends string>(props: SelectProps<T>): ReactNode {
  const { label, hint, value, options, onChange } = props;
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <select {...control} value={value} onChange={({ target }) => onChange(target.value as T)}>
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface ToggleProps extends Labelled {
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Toggle({ label, hint, checked, onChange }: ToggleProps): ReactNode {
  const id = useId();
  return (
    <label className="toggle">
      <span className="field">
        <span id={id}>{label}</span>
        <small id={`${id}-hint`}>{hint}</small>
      </span>
      <Switch.Root
        className="switch"
        aria-labelledby={id}
        aria-describedby={`${id}-hint`}
        checked={checked}
        onCheckedChange={(next) => onChange(next)}
      >
        <Switch.Thumb />
      </Switch.Root>
    </label>
  );
}

export function ReasonInput({ initial }: { initial?: string }): ReactNode {
  return (
    <Input
      label="Reason"
      hint="Kept for the audit trail. The customer never sees it."
      name="reason"
      defaultValue={initial}
      maxLength={4000}
      required
    />
  );
}
