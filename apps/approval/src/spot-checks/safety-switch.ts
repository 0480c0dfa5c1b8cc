import { measureAgainstBar } from '@makegood/backtest';
import type { FalseApprovals, Shop } from '@makegood/contracts';
import { originOf, shopSubject, type Cause, type Sql, type Transaction } from '@makegood/messaging';
import { controlsLock, readControls } from '@makegood/service';
import { saveControls } from '../save-controls.js';
import { latestDisagreements } from './spot-check-table.js';

export async function measureSpotChecks(sql: Sql, { id, goLive }: Shop): Promise<FalseApprovals> {
  return measureAgainstBar(await latestDisagreements(sql, id), goLive.falseApprovalBarPercent);
}

/** Call it in the transaction that saves a disagreement. */
export async function stopIfOverBar(tx: Transaction, cause: Cause, shop: Shop): Promise<void> {
  await tx.lock([controlsLock(shop.id)]);
  const controls = await readControls(tx, shop.id);
  if (controls.autoApprovePercent === 0) return;
  const { standing, count, of, lowerPercent } = await measureSpotChecks(tx, shop);
  if (standing !== 'over_bar') return;

  const because =
    `Reviewers disagreed with ${count} of the last ${of} automatic approvals that they checked. ` +
    `With 95% confidence, at least ${lowerPercent.toFixed(2)}% are wrong, ` +
    `and the bar is ${shop.goLive.falseApprovalBarPercent}%.`;
  // The service's act, and not that of the reviewer whose answer came last.
  const origin = { ...originOf(cause), subject: shopSubject, actor: undefined };
  await saveControls(tx, origin, {
    ...controls,
    autoApprovePercent: 0,
    autoApproveStopped: { at: new Date().toISOString(), because },
  });
}
