import type { Controls, ControlsChange } from '@makegood/contracts';
import { queryOptions, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { queryClient, slowMs } from '../api/cache.js';
import { request } from '../api/request.js';
import { Button } from '../ui/button.js';
import { Input, Toggle } from '../ui/fields.js';
import { FormDialog } from '../ui/forms.js';
import { Loaded } from '../ui/loaded.js';
import { Panel } from '../ui/page.js';
import { announce, announceFailure } from '../ui/toasts.js';

export const controlsQuery = queryOptions({
  queryKey: ['controls'],
  queryFn: () => request<Controls>('GET', '/v1/controls'),
  refetchInterval: slowMs,
});

/** A change that got a 503 is saved all the same, so the controls are read again either way. */
async function change(controls: ControlsChange): Promise<void> {
  try {
    await request('PUT', '/v1/controls', controls);
    announce('The change is in force.');
  } finally {
    await queryClient.invalidateQueries(controlsQuery);
  }
}

const confirmations = {
  resume: {
    title: 'Resume payments',
    about: 'Refunds that were held are decided afresh, and paid.',
    change: { paymentsPaused: false },
  },
  shadow: {
    title: 'Switch to shadow mode',
    about: 'A request that is decided in shadow mode is never paid, even after you go live.',
    change: { mode: 'shadow' },
  },
  live: {
    title: 'Go live',
    about: 'From now on, Makegood answers customers and pays refunds.',
    change: { mode: 'live' },
  },
} satisfies Record<string, { title: string; about: string; change: ControlsChange }>;

function Switches({ controls }: { controls: Controls }): ReactNode {
  const [dialog, setDialog] = useState<keyof typeof confirmations | 'share' | null>(null);
  const close = (): void => setDialog(null);
  const asked = dialog && dialog !== 'share' && confirmations[dialog];
  return (
    <>
      <Toggle
        label="Pause payments"
        hint="Takes effect at once. Requests are still read and decided."
        checked={controls.paymentsPaused}
        onChange={(isPaused) => {
          if (isPaused) change({ paymentsPaused: true }).catch(announceFailure);
          else setDialog('resume');
        }}
      />
      <Toggle
        label="Shadow mode"
        hint="Requests are decided and never paid."
        checked={controls.mode === 'shadow'}
        onChange={(isShadow) => setDialog(isShadow ? 'shadow' : 'live')}
      />
      <div className="toggle">
        <span className="field">
          <span>Automatic share: {controls.autoApprovePercent}%</span>
          <small>Of the refunds that the policy approves. The rest go to a reviewer.</small>
        </span>
        <Button aria-label="Change the automatic share" onPress={() => setDialog('share')}>
          Change
        </Button>
      </div>
      {asked && (
        <FormDialog
          title={asked.title}
          about={asked.about}
          submit={asked.title}
          onSubmit={() => change(asked.change).then(close)}
          onClose={close}
        />
      )}
      {dialog === 'share' && (
        <FormDialog
          title="Change the automatic share"
          submit="Save"
          onSubmit={(typed) => change({ autoApprovePercent: Number(typed('share')) }).then(close)}
          onClose={close}
        >
          <Input
            label="Per cent"
            name="share"
            type="number"
            min={0}
            max={100}
            step="any"
            defaultValue={controls.autoApprovePercent}
            required
          />
        </FormDialog>
      )}
    </>
  );
}

export function ControlsPanel(): ReactNode {
  const query = useQuery(controlsQuery);
  return (
    <Panel title="Controls">
      <Loaded query={query}>{(controls) => <Switches controls={controls} />}</Loaded>
    </Panel>
  );
}
