import { runService } from '@makegood/service';
import { Module } from '@nestjs/common';
import { migrations } from './migrations.js';
import { personalData } from './privacy/personal-data.js';
import { OperationsController } from './operations.controller.js';
import { RecordEvents } from './record-events.js';
import { TraceController } from './trace.controller.js';

@Module({ controllers: [OperationsController, TraceController], providers: [RecordEvents] })
class AuditModule {}

await runService({ name: 'audit', module: AuditModule, migrations, personalData });
