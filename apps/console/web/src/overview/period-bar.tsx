import { CalendarRange } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { withQuery } from '../api/request.js';
import { Button } from '../ui/button.js';
import { Input } from '../ui/fields.js';
import { FormDialog, type Typed } from '../ui/forms.js';
import { Tabs } from '../ui/tabs.js';

/** As they stand in the address. */
export type Choices = Partial<Record<'days' | 'first' | 'last' | 'currency', string>>;

const periods = { Today: '1', '7 days': '7', '30 days': '30', '90 days': '90', Year: '365' };

export function PeriodBar({ choices }: { choices: Choices }): ReactNode {
  const [, navigate] = useLocation();
  const [picksDates, setPicksDates] = useState(false);
  const { days = '30', first, last, currency } = choices;
  const pick = async (typed: Typed): Promise<void> => {
    if (typed('last') < typed('first')) throw new Error('The last day is before the first.');
    navigate(withQuery('/overview', { first: typed('first'), last: typed('last'), currency }));
    setPicksDates(false);
  };
  const day = { type: 'date', min: '2000-01-01', max: '2999-12-31', required: true };
  return (
    <>
      <Tabs
        label="Period"
        tabs={Object.entries(periods).map(([label, length]) => ({
          label,
          href: withQuery('/overview', { days: length, currency }),
          isCurrent: !first && !last && length === days,
        }))}
      />
      <Button onPress={() => setPicksDates(true)}>
        <CalendarRange /> Dates
      </Button>
      {picksDates && (
        <FormDialog
          title="Choose the dates"
          about="Up to two years, in your time zone."
          submit="Show"
          onSubmit={pick}
          onClose={() => setPicksDates(false)}
        >
          <div className="field-row">
            <Input label="First day" name="first" defaultValue={first} {...day} />
            <Input label="Last day" name="last" defaultValue={last} {...day} />
          </div>
        </FormDialog>
      )}
    </>
  );
}
