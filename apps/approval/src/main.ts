import { controlsMigrations, runService } from '@makegood/service';
import { Module } from '@nestjs/common';
import { Cases } from './cases.js';
import { ControlsController } from './controls.controller.js';
import { GatesController } from './gates.controller.js';
import { migrations } from './migrations.js';
import { Subscriptions } from './subscriptions.js';

@Module({ controllers: [ControlsController, GatesController], providers: [Cases, Subscriptions] })
class ApprovalModule {}

await runService({
  name: 'approval',
  module: ApprovalModule,
  migrations: [...controlsMigrations, ...migrations],
});
