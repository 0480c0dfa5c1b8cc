import { ListFilter } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { amountAdvice, browserLocale, money, readAmount, typedAmount } from '../ui/amounts.js';
import { Button } from '../ui/button.js';
import { Input, Select } from '../ui/fields.js';
import { FormDialog, type Typed } from '../ui/forms.js';
import { Badge } from '../ui/notices.js';
import { Tabs } from '../ui/tabs.js';
import { queuePath, type Filters } from './queue.js';
import { ruleName, ruleNames } from './rule-names.js';

const views: [string, Filters][] = [
  ['All', {}],
  ['Mine', { claimed: 'me' }],
  ['Unclaimed', { claimed: 'nobody' }],
  ['Escalated', { escalated: 'true' }],
];

type Bound = 'minAmountMinor' | 'maxAmountMinor';

/** The address can hold anything. What is no amount is left for the service to refuse. */
function boundOf(filters: Filters, name: Bound): [amountMinor: number, currency: string] | null {
  const { currency = '', [name]: amount = '' } = filters;
  const isAmount = /^[a-z]{3}$/i.test(currency) && /^\d{1,15}$/.test(amount);
  return isAmount ? [Number(amount), currency] : null;
}

function describe(filters: Filters): string[] {
  const [min, max] = [boundOf(filters, 'minAmountMinor'), boundOf(filters, 'maxAmountMinor')];
  return [
    filters.rule && ruleName(filters.rule),
    filters.orderId && `Order ${filters.orderId}`,
    filters.currency,
    min && `From ${money(...min)}`,
    max && `Up to ${money(...max)}`,
  ].filter((words) => typeof words === 'string');
}

function readFilters(typed: Typed): Filters {
  const currency = typed('currency').toUpperCase();
  const amount = (name: Bound): string => {
    if (typed(name).trim() === '') return '';
    if (!currency) throw new Error('An amount needs a currency.');
    const amountMinor = readAmount(typed(name), currency, browserLocale);
    if (amountMinor === null) throw new Error(amountAdvice(currency, browserLocale));
    return String(amountMinor);
  };
  return {
    orderId: typed('orderId').trim(),
    currency,
    minAmountMinor: amount('minAmountMinor'),
    maxAmountMinor: amount('maxAmountMinor'),
  };
}

interface FilterProps {
  filters: Filters;
  /** Of the rules that fired for the cases on the screen. */
  ruleIds: string[];
}

function FilterDialog(props: FilterProps & { onClose: () => void }): ReactNode {
  const { filters, ruleIds, onClose } = props;
  const [, navigate] = useLocation();
  const [rule, setRule] = useState(filters.rule ?? '');
  const rules = [...new Set([...ruleIds, ...ruleNames.keys(), rule])].filter((id) => id !== '');
  const amountInput = (label: string, name: Bound): ReactNode => {
    const bound = boundOf(filters, name);
    const text = bound ? typedAmount(...bound, browserLocale) : '';
    return <Input label={label} name={name} inputMode="decimal" defaultValue={text} />;
  };
  return (
    <FormDialog
      title="Filter the queue"
      submit="Apply"
      onClose={onClose}
      onSubmit={async (typed) => {
        navigate(queuePath({ ...filters, ...readFilters(typed), rule }));
        onClose();
      }}
    >
      <Select
        label="Why it needs a person"
        value={rule}
        onChange={setRule}
        options={[['', 'Any rule'], ...rules.map((id) => [id, ruleName(id)] as const)]}
      />
      <Input label="Order" name="orderId" defaultValue={filters.orderId} maxLength={255} />
      <div className="field-row">
        <Input
          label="Currency"
          name="currency"
          pattern="[A-Za-z]{3}"
          title="Three letters, such as USD"
          defaultValue={filters.currency}
        />
        {amountInput('From', 'minAmountMinor')}
        {amountInput('Up to', 'maxAmountMinor')}
      </div>
    </FormDialog>
  );
}

export function FilterBar({ filters, ruleIds }: FilterProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { claimed, escalated, ...narrowing } = filters;
  const inForce = describe(narrowing);
  return (
    <div className="toolbar">
      <Tabs
        label="Views"
        tabs={views.map(([label, view]) => ({
          label,
          href: queuePath({ ...narrowing, ...view }),
          isCurrent: view.claimed === claimed && view.escalated === escalated,
        }))}
      />
      <Button onPress={() => setOpen(true)}>
        <ListFilter /> Filter
      </Button>
      {inForce.map((words) => (
        <Badge key={words} tone="accent">
          {words}
        </Badge>
      ))}
      {Object.keys(narrowing).length > 0 && (
        <Link href={queuePath({ claimed, escalated })}>Clear filters</Link>
      )}
      {isOpen && (
        <FilterDialog filters={filters} ruleIds={ruleIds} onClose={() => setOpen(false)} />
      )}
    </div>
  );
}
