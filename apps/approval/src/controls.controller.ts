import { setTimeout as sleep } from 'node:timers/promises';
import {
  controlsChangeSchema,
  controlsSchema,
  events,
  type Controls,
  type ControlsChange,
} from '@makegood/contracts';
import {
  Committer,
  Database,
  event,
  job,
  Messaging,
  shopSubject,
  type MessageOf,
} from '@makegood/messaging';
import {
  Allow,
  Answers,
  controlsLock,
  readControls,
  Refusal,
  Visitor,
  writeControls,
  type Visit,
} from '@makegood/service';
import { Body, Controller, Get, Put, type OnModuleInit } from '@nestjs/common';
import { heldProposals } from './case-table.js';

const followers = events['controls.changed'].to;
const patienceMs = 8000;

@Controller('v1/controls')
export class ControlsController implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly committer: Committer,
    private readonly database: Database,
  ) {}

  onModuleInit(): void {
    this.messaging.on('controls.applied', (applied) => this.noteApplied(applied));
  }

  @Get()
  @Allow('any_role')
  @Answers(controlsSchema)
  show(@Visitor() { shop }: Visit): Promise<Controls> {
    return readControls(this.database, shop.id);
  }

  @Put()
  @Allow('admin')
  @Answers(controlsSchema)
  async change(
    @Visitor() visit: Visit,
    @Body({ schema: controlsChangeSchema }) change: ControlsChange,
  ): Promise<Controls> {
    const shopId = visit.shop.id;
    const controls = await this.committer.transaction(async (tx) => {
      await tx.lock([controlsLock(shopId)]);
      const current = await readControls(tx, shopId);
      const changed = { ...current, ...change, version: current.version + 1 };
      await writeControls(tx, shopId, changed);
      tx.send(visit.about(shopSubject), event('controls.changed', changed));
      return changed;
    });

    const giveUpAt = Date.now() + patienceMs;
    for (;;) {
      const behind = await this.followersBehind(shopId, controls.version);
      if (behind.length === 0) return controls;
      if (Date.now() > giveUpAt) {
        const detail = `The change is saved, but not yet in force at: ${behind.join(', ')}.`;
        throw new Refusal(503, detail);
      }
      await sleep(25);
    }
  }

  private async followersBehind(shopId: string, version: number): Promise<string[]> {
    const current = await this.database.query<{ service: string }>(
      'SELECT service FROM controls_applied WHERE shop_id = $1 AND version >= $2',
      [shopId, version],
    );
    return followers.filter((follower) => !current.some(({ service }) => service === follower));
  }

  /** Any change that leaves payments running gives the held refunds another try. */
  private noteApplied(applied: MessageOf<'controls.applied'>): Promise<void> {
    const { shopId, source, data } = applied;
    return this.committer.commit(applied, [], async (tx) => {
      await tx.query(
        `INSERT INTO controls_applied AS known VALUES ($1, $2, $3)
             ON CONFLICT (shop_id, service) DO UPDATE
            SET version = greatest(known.version, excluded.version)`,
        [shopId, source, data.version],
      );
      if (source !== 'refund-executor' || (await readControls(tx, shopId)).paymentsPaused) return;
      for (const { caseId, ...round } of await heldProposals(tx, shopId)) {
        tx.send(applied, job('resume-refund', round, { subject: caseId }));
      }
    });
  }
}
