import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { amountAdvice, browserLocale, money, readAmount, typedAmount } from '../ui/amounts.js';
import { Input, ReasonInput } from '../ui/fields.js';
import { FormDialog } from '../ui/forms.js';
import { readConversation } from './case-file.js';
import { Preview } from './decision-panels.js';

interface Bounds {
  maxMinor: number;
  stepMinor: number;
  currency: string;
}

/** An amount, or the words for why the text is none. */
function judge(text: string, { maxMinor, stepMinor, currency }: Bounds): number | string {
  const amountMinor = readAmount(text, currency, browserLocale);
  if (amountMinor === null) return amountAdvice(currency, browserLocale);
  if (amountMinor === 0) return 'The amount must be above zero.';
  if (amountMinor > maxMinor) return `The amount may be ${money(maxMinor, currency)} at most.`;
  if (amountMinor % stepMinor !== 0) {
    return `The provider pays this currency in steps of ${money(stepMinor, currency)}.`;
  }
  return amountMinor;
}

interface AmountDialogProps extends Bounds {
  caseId: string;
  title: string;
  about: string;
  initialReason?: string;
  onSubmit: (amountMinor: number, reason: string) => Promise<unknown>;
  onClose: () => void;
}

export function AmountDialog(props: AmountDialogProps): ReactNode {
  const { caseId, title, about, initialReason, maxMinor, currency, onSubmit, onClose } = props;
  const [text, setText] = useState(typedAmount(maxMinor, currency, browserLocale));
  const judged = judge(text, props);
  const amountMinor = typeof judged === 'number' ? judged : undefined;
  const { data } = useQuery({
    queryKey: ['preview', caseId, amountMinor],
    queryFn: () => readConversation(caseId, amountMinor),
    enabled: amountMinor !== undefined,
    placeholderData: keepPreviousData,
  });
  return (
    <FormDialog
      title={title}
      about={about}
      submit={amountMinor === undefined ? 'Approve' : `Approve ${money(amountMinor, currency)}`}
      onClose={onClose}
      onSubmit={async (typed) => {
        if (typeof judged === 'string') throw new Error(judged);
        await onSubmit(judged, typed('reason'));
      }}
    >
      <Input
        label={`Amount in ${currency}`}
        hint={`Up to ${money(maxMinor, currency)}.`}
        inputMode="decimal"
        value={text}
        onChange={({ target }) => setText(target.value)}
        onFocus={({ target }) => target.select()}
        required
      />
      <ReasonInput initial={initialReason} />
      {amountMinor !== undefined && data?.previews && !data.case.takenOver && (
        <Preview label="The reply, once paid" text={data.previews.approved} />
      )}
    </FormDialog>
  );
}
