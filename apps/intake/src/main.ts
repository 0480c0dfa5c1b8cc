import { controlsMigrations, runService } from '@makegood/service';
import { IntakeModule } from './intake.module.js';
import { migrations } from './migrations.js';

await runService({
  name: 'intake',
  module: IntakeModule,
  migrations: [...controlsMigrations, ...migrations],
});
