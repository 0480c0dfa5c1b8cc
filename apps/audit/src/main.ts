import { runService } from '@makegood/service';
import { Module } from '@nestjs/common';
import { FeedController } from './feed/feed.controller.js';
import { BookBacklog } from './finance/book-backlog.js';
import { MonthEndController } from './finance/month-end.controller.js';
import { gauges } from './gauges.js';
import { migrations } from './migrations.js';
import { OperationsController } from './operations.controller.js';
import { OverviewController } from './overview/overview.controller.js';
import { personalData } from './privacy/personal-data.js';
import { RecordEvents } from './record-events.js';
import { TraceController } from './trace.controller.js';
import { Bundles } from './trail/bundles.js';
import { Checkpoints } from './trail/checkpoints.js';
import { TrailController } from './trail/trail.controller.js';
import { WebhooksModule } from './webhooks/webhooks.module.js';

@Module({
  imports: [WebhooksModule],
  controllers: [
    FeedController,
    MonthEndController,
    OperationsController,
    OverviewController,
    TraceController,
    TrailController,
  ],
  providers: [BookBacklog, Bundles, Checkpoints, RecordEvents],
})
class AuditModule {}

await runService({ name: 'audit', module: AuditModule, migrations, personalData, gauges });
