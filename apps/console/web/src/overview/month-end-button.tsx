import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { withQuery } from '../api/request.js';
import { Button } from '../ui/button.js';
import { Select } from '../ui/fields.js';
import { Dialog } from '../ui/forms.js';

export const browserTimeZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;

const monthsOffered = 36;
const monthName = new Intl.DateTimeFormat(undefined, {
  month: 'long',
  year: 'numeric',
  timeZone: 'UTC',
});

type Option = [value: string, label: string];

/** Newest first, from the month that it is in that zone. */
function recentMonths(timeZone: string): Option[] {
  const today = new Date().toLocaleDateString('sv-SE', { timeZone });
  return Array.from({ length: monthsOffered }, (_, back) => {
    const first = new Date(`${today.slice(0, 7)}-01`);
    first.setUTCMonth(first.getUTCMonth() - back);
    const name = monthName.format(first);
    return [first.toISOString().slice(0, 7), back === 0 ? `${name}, so far` : name];
  });
}

function MonthEndDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [timeZone, setTimeZone] = useState(browserTimeZone);
  const [separator, setSeparator] = useState('comma');
  const [picked, setPicked] = useState('');
  const months = recentMonths(timeZone);
  const [month = ''] = months.find(([value]) => value === picked) ?? months[1] ?? [];
  const zones = new Set([browserTimeZone, 'UTC', ...Intl.supportedValuesOf('timeZone')]);
  return (
    <Dialog
      title="Month-end file"
      about="Every refund and reversal with its tax, approver and provider id, what was approved but unpaid at the month’s end, and totals per currency."
      onClose={onClose}
    >
      <Select label="Month" value={month} options={months} onChange={setPicked} />
      <Select
        label="Time zone"
        hint="The month begins and ends at midnight there. Keep to one, so that months meet."
        value={timeZone}
        options={[...zones].map((zone): Option => [zone, zone.replaceAll('_', ' ')])}
        onChange={setTimeZone}
      />
      <Select
        label="Format"
        value={separator}
        options={[
          ['comma', 'Commas, and amounts like 12.50'],
          ['semicolon', 'Semicolons, and amounts like 12,50'],
        ]}
        onChange={setSeparator}
      />
      <div className="form-actions">
        <Button onPress={onClose}>Close</Button>
        <a
          className="button primary"
          href={withQuery('/v1/reports/month-end', { month, timeZone, separator })}
          download
        >
          <Download /> Download
        </a>
      </div>
    </Dialog>
  );
}

export function MonthEndButton(): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button onPress={() => setIsOpen(true)}>
        <Download /> Month-end CSV
      </Button>
      {isOpen && <MonthEndDialog onClose={() => setIsOpen(false)} />}
    </>
  );
}
