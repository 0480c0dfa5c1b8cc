import type { Limits, NewPerson, Person } from '@makegood/contracts';
import { Plus, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { amountAdvice, browserLocale, readAmount, typedAmount } from '../ui/amounts.js';
import { Button } from '../ui/button.js';
import { Input, Select, Toggle } from '../ui/fields.js';
import { FormDialog } from '../ui/forms.js';
import { inWords } from '../ui/words.js';
import { rolePowers } from './roles.js';

interface TypedLimit {
  currency: string;
  amount: string;
}

const roles = ['reviewer', 'auditor', 'admin'] as const;
const blankLimit: TypedLimit = { currency: '', amount: '' };

function typedLimits(limits: Limits): TypedLimit[] | null {
  if (limits === null) return null;
  return Object.entries(limits).map(([currency, minor]) => ({
    currency,
    amount: typedAmount(minor, currency, browserLocale),
  }));
}

function readLimits(typed: TypedLimit[] | null): Limits {
  if (typed === null) return null;
  const limits: Record<string, number> = {};
  for (const { currency, amount } of typed) {
    const minor = readAmount(amount, currency, browserLocale);
    if (minor === null) throw new Error(amountAdvice(currency, browserLocale));
    if (currency in limits) throw new Error(`${currency} is listed twice.`);
    limits[currency] = minor;
  }
  return limits;
}

interface LimitRowsProps {
  limits: TypedLimit[];
  onChange: (limits: TypedLimit[]) => void;
}

function LimitRows({ limits, onChange }: LimitRowsProps): ReactNode {
  return (
    <>
      {limits.map((limit, index) => {
        const edit = (change: Partial<TypedLimit>): void =>
          onChange(limits.with(index, { ...limit, ...change }));
        return (
          <div key={index} className="field-row">
            <Input
              label="Currency"
              pattern="[A-Z]{3}"
              title="Three letters, such as USD"
              value={limit.currency}
              onChange={({ target }) => edit({ currency: target.value.toUpperCase() })}
              required
            />
            <Input
              label="Most per order"
              inputMode="decimal"
              value={limit.amount}
              onChange={({ target }) => edit({ amount: target.value })}
              required
            />
            <Button
              look="quiet"
              aria-label={`Remove the limit in ${limit.currency}`}
              onPress={() => onChange(limits.toSpliced(index, 1))}
            >
              <X />
            </Button>
          </div>
        );
      })}
      <div>
        <Button onPress={() => onChange([...limits, blankLimit])}>
          <Plus /> Add a currency
        </Button>
      </div>
    </>
  );
}

interface PersonDialogProps {
  /** Missing for a new person. */
  person?: Person;
  onSubmit: (settings: Omit<NewPerson, 'email'>, email: string) => Promise<void>;
  onClose: () => void;
}

export function PersonDialog({ person, onSubmit, onClose }: PersonDialogProps): ReactNode {
  const [role, setRole] = useState(person?.role ?? 'reviewer');
  const [senior, setSenior] = useState(person?.senior ?? false);
  const [limits, setLimits] = useState(typedLimits(person?.limits ?? null));
  return (
    <FormDialog
      title={person ? `Edit ${person.name}` : 'Add a person'}
      about={person?.email ?? 'You get a link for their first sign-in.'}
      submit={person ? 'Save' : 'Add'}
      onClose={onClose}
      onSubmit={async (typed) => {
        const slackUserId = typed('slackUserId').trim() || null;
        const settings = { name: typed('name'), role, senior, slackUserId };
        await onSubmit({ ...settings, limits: readLimits(limits) }, typed('email'));
      }}
    >
      <Input label="Name" name="name" defaultValue={person?.name} maxLength={255} required />
      {!person && <Input label="Email" name="email" type="email" maxLength={255} required />}
      <Select
        label="Role"
        hint={rolePowers[role]}
        value={role}
        onChange={setRole}
        options={roles.map((each) => [each, inWords(each)])}
      />
      {role === 'reviewer' && (
        <Toggle
          label="Senior"
          hint="Decides what others pass on."
          checked={senior}
          onChange={setSenior}
        />
      )}
      {role !== 'auditor' && (
        <>
          <Toggle
            label="Approval limits"
            hint="With limits, they approve only in the currencies listed."
            checked={limits !== null}
            onChange={(isOn) => setLimits(isOn ? [blankLimit] : null)}
          />
          {limits && <LimitRows limits={limits} onChange={setLimits} />}
          <Input
            label="Slack member id"
            hint="Optional. Lets them decide with the buttons in Slack."
            name="slackUserId"
            defaultValue={person?.slackUserId ?? ''}
          />
        </>
      )}
    </FormDialog>
  );
}
