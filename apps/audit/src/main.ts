import { runService } from '@makegood/service';
import { Module } from '@nestjs/common';
import { migrations } from './migrations.js';
import { OperationsController } from './operations.controller.js';
import { RecordEvents } from './record-events.js';
import { TraceController } from './trace.controller.js';
import { Bundles } from './trail/bundles.js';
import { Checkpoints } from './trail/checkpoints.js';
import { TrailController } from './trail/trail.controller.js';

@Module({
  controllers: [OperationsController, TraceController, TrailController],
  providers: [RecordEvents, Checkpoints, Bundles],
})
class AuditModule {}

await runService({ name: 'audit', module: AuditModule, migrations });
