import type { ReactNode } from 'react';
import { Page } from '../ui/page.js';
import { ControlsPanel } from './controls-panel.js';
import { DeadLettersPanel } from './dead-letters-panel.js';
import { UncertainPanel } from './uncertain-panel.js';

export function OperationsPage(): ReactNode {
  return (
    <Page title="Operations" about="The brakes, and whatever Makegood could not finish by itself.">
      <div className="stack readable">
        <ControlsPanel />
        <UncertainPanel />
        <DeadLettersPanel />
      </div>
    </Page>
  );
}
