import type { Controls, ControlsChange } from '@makegood/contracts';
import { queryOptions } from '@tanstack/react-query';
import { queryClient, slowMs } from '../api/cache.js';
import { request } from '../api/request.js';
import { announce } from '../ui/toasts.js';

export const controlsQuery = queryOptions({
  queryKey: ['controls'],
  queryFn: () => request<Controls>('GET', '/v1/controls'),
  refetchInterval: slowMs,
});

/** A change that got a 503 is saved all the same, so the controls are read again either way. */
export async function changeControls(controls: ControlsChange): Promise<void> {
  try {
    await request('PUT', '/v1/controls', controls);
    announce('The change is in force.');
  } finally {
    await queryClient.invalidateQueries(controlsQuery);
  }
}
