import { Database, Messaging } from '@makegood/messaging';
import { Controller, Get } from '@nestjs/common';
import { Allow } from './access.js';
import { Refusal } from './problem.js';

@Controller('health')
export class HealthController {
  constructor(
    private readonly database: Database,
    private readonly messaging: Messaging,
  ) {}

  @Get('live')
  @Allow('unguarded')
  live(): { status: string } {
    return { status: 'live' };
  }

  @Get('ready')
  @Allow('unguarded')
  async ready(): Promise<{ status: string }> {
    await this.database.query('SELECT');
    if (!this.messaging.isReady()) throw new Refusal(503, 'Not receiving events yet.');
    return { status: 'ready' };
  }
}
