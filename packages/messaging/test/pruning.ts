import { expect, it } from '@jest/globals';
import pg from 'pg';
import { eventually } from '../../../test/support/eventually.js';
import { job } from '../src/index.js';
import { expectHandled, withdrawn, type Services } from './delivery.js';
import { aCase, type Installation } from './installation.js';

export function itPrunesPostgres(installation: Installation, services: Services): void {
  it('finished work leaves nothing behind but inbox rows, and a start prunes the old ones', async () => {
    const { intake, approval } = services;
    const origin = aCase();
    const queue = new pg.Client(installation.queueUrl);
    await queue.connect();
    const rowsOf = async (sql: string) => (await queue.query(sql)).rowCount;
    await intake.send(origin, withdrawn, job('lapse-question', {}));
    await expectHandled(approval, origin);
    await expectHandled(intake, origin);
    await eventually(async () => expect(await intake.outbox(origin)).toEqual([]));
    await eventually(
      async () =>
        !(await rowsOf("SELECT FROM job WHERE queue LIKE '%-intake' OR queue LIKE '%-approval'")),
    );

    expect(await rowsOf('UPDATE event SET created_at_ms = 0')).toBeGreaterThan(0);
    const inbox = "SELECT FROM inbox WHERE handled_at < now() - interval '1 day'";
    await approval.database.query("UPDATE inbox SET handled_at = now() - interval '31 days'");
    expect(await approval.database.query(inbox)).not.toEqual([]);
    const replica = await installation.startService('approval');

    await eventually(async () => expect(await approval.database.query(inbox)).toEqual([]));
    await eventually(async () => !(await rowsOf('SELECT FROM event WHERE created_at_ms = 0')));
    await Promise.all([installation.stopService(replica), queue.end()]);
  });
}
