import type { Controls, ControlsChange } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Button } from '../ui/button.js';
import { Input, Toggle } from '../ui/fields.js';
import { FormDialog } from '../ui/forms.js';
import { Loaded } from '../ui/loaded.js';
import { Panel } from '../ui/page.js';
import { announceFailure } from '../ui/toasts.js';
import { changeControls, controlsQuery } from './controls.js';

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

interface ShareControlProps {
  label: string;
  hint: string;
  percent: number;
  onChange: (percent: number) => Promise<void>;
}

function ShareControl({ label, hint, percent, onChange }: ShareControlProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  const title = `Change the ${label.toLowerCase()}`;
  return (
    <div className="toggle">
      <span className="field">
        <span>
          {label}: {percent}%
        </span>
        <small>{hint}</small>
      </span>
      <Button aria-label={title} onPress={() => setOpen(true)}>
        Change
      </Button>
      {isOpen && (
        <FormDialog
          title={title}
          about={hint}
          submit="Save"
          onSubmit={(typed) => onChange(Number(typed('share'))).then(close)}
          onClose={close}
        >
          <Input
            label="Per cent"
            name="share"
            type="number"
            min={0}
            max={100}
            step="any"
            defaultValue={percent}
            required
          />
        </FormDialog>
      )}
    </div>
  );
}

function Switches({ controls }: { controls: Controls }): ReactNode {
  const [dialog, setDialog] = useState<keyof typeof confirmations | null>(null);
  const close = (): void => setDialog(null);
  const asked = dialog && confirmations[dialog];
  return (
    <>
      <Toggle
        label="Pause payments"
        hint="Takes effect at once. Requests are still read and decided."
        checked={controls.paymentsPaused}
        onChange={(isPaused) => {
          if (isPaused) changeControls({ paymentsPaused: true }).catch(announceFailure);
          else setDialog('resume');
        }}
      />
      <Toggle
        label="Shadow mode"
        hint="Requests are decided and never paid."
        checked={controls.mode === 'shadow'}
        onChange={(isShadow) => setDialog(isShadow ? 'shadow' : 'live')}
      />
      <ShareControl
        label="Automatic share"
        hint="Of the refunds that the policy approves. The rest go to a reviewer."
        percent={controls.autoApprovePercent}
        onChange={(autoApprovePercent) => changeControls({ autoApprovePercent })}
      />
      <ShareControl
        label="Spot-check share"
        hint="Of the automatic refunds. A reviewer looks at these afterwards."
        percent={controls.spotCheckPercent}
        onChange={(spotCheckPercent) => changeControls({ spotCheckPercent })}
      />
      {asked && (
        <FormDialog
          title={asked.title}
          about={asked.about}
          submit={asked.title}
          onSubmit={() => changeControls(asked.change).then(close)}
          onClose={close}
        />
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
