import type { CaseSource, ReportScope } from '@makegood/contracts';
import { CalendarRange } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { withQuery } from '../api/request.js';
import { Button } from '../ui/button.js';
import { Input } from '../ui/fields.js';
import { FormDialog, type Typed } from '../ui/forms.js';
import { Tabs } from '../ui/tabs.js';
import { periodInWords, type Filters } from './scope.js';

export const sourceNames: Record<CaseSource, string> = {
  imported: 'Imported',
  shadow: 'Shadow mode',
  live: 'Live',
};

const periods = [
  { label: 'All time', days: undefined },
  { label: '7 days', days: '7' },
  { label: '30 days', days: '30' },
  { label: '90 days', days: '90' },
];

export function ScopeBar({ filters, scope }: { filters: Filters; scope: ReportScope }): ReactNode {
  const [, navigate] = useLocation();
  const [picksDates, setPicksDates] = useState(false);
  const { source, first, last } = filters;
  const hasDates = Boolean(first ?? last);
  const pick = async (typed: Typed): Promise<void> => {
    const dates = { first: typed('first'), last: typed('last') };
    if (dates.last && dates.last < dates.first)
      throw new Error('The last day is before the first.');
    navigate(withQuery('/report', { source, ...dates }));
    setPicksDates(false);
  };
  return (
    <div className="toolbar">
      <Tabs
        label="Period"
        tabs={periods.map(({ label, days }) => ({
          label,
          href: withQuery('/report', { source, days }),
          isCurrent: !hasDates && days === filters.days,
        }))}
      />
      <Button onPress={() => setPicksDates(true)}>
        <CalendarRange /> {hasDates ? periodInWords(scope) : 'Dates'}
      </Button>
      <select
        aria-label="Source"
        value={scope.source ?? ''}
        onChange={({ target }) =>
          navigate(withQuery('/report', { ...filters, source: target.value }))
        }
      >
        <option value="">Any source</option>
        {Object.entries(sourceNames).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
      {picksDates && (
        <FormDialog
          title="Choose the dates"
          about="By the day of the request, in your time zone. Either may be left empty."
          submit="Show"
          onSubmit={pick}
          onClose={() => setPicksDates(false)}
        >
          <div className="field-row">
            <Input
              label="First day"
              name="first"
              type="date"
              max="9998-12-31"
              defaultValue={first}
            />
            <Input label="Last day" name="last" type="date" max="9998-12-31" defaultValue={last} />
          </div>
        </FormDialog>
      )}
    </div>
  );
}
