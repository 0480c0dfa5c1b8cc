import { runService } from '@makegood/service';
import { Module } from '@nestjs/common';
import { DecideRequests } from './decide-requests.js';
import { KeepHistory } from './keep-history.js';
import { migrations } from './migrations.js';
import { Policies } from './policies.js';

@Module({ providers: [DecideRequests, KeepHistory, Policies] })
class PolicyEngineModule {}

await runService({ name: 'policy-engine', module: PolicyEngineModule, migrations });
