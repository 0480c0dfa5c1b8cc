import { setFlagsFromString } from 'node:v8';
import { runService } from '@makegood/service';
import { Module } from '@nestjs/common';
import { BacktestsController } from './backtests/backtests.controller.js';
import { DecideRequests } from './decide-requests.js';
import { KeepHistory } from './history/keep-history.js';
import { ReadyDocuments } from './knowledge/ready-documents.js';
import { migrations } from './migrations.js';
import { ExpireImports } from './privacy/expire-imports.js';
import { personalData } from './privacy/personal-data.js';
import { HistoryController } from './past/history.controller.js';
import { Policies } from './publications/policies.js';
import { PublicationsController } from './publications/publications.controller.js';
import { PublishConfigured } from './publications/publish-configured.js';
import { SuiteGate } from './suite/suite-gate.js';
import { SuiteThread } from './suite/suite-thread.js';
import { SuiteController } from './suite/suite.controller.js';

@Module({
  controllers: [BacktestsController, HistoryController, PublicationsController, SuiteController],
  providers: [
    DecideRequests,
    ExpireImports,
    KeepHistory,
    Policies,
    PublishConfigured,
    ReadyDocuments,
    SuiteGate,
    SuiteThread,
  ],
})
class PolicyEngineModule {}

// On a large machine, V8 would let a long backtest's heap grow to four times what is in use.
setFlagsFromString('--heap-growing-percent=30');

await runService({ name: 'policy-engine', module: PolicyEngineModule, migrations, personalData });
