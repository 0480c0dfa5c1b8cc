import { Readable } from 'node:stream';
import {
  monthEndQuerySchema,
  sessionCookie,
  type EnvironmentOf,
  type MonthEndQuery,
} from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { OutboundError } from '@makegood/outbound';
import {
  Allow,
  AnswersFile,
  askService,
  bearerTokenOf,
  cookieOf,
  ENVIRONMENT,
  Refusal,
  Visitor,
  type Request,
  type Visit,
} from '@makegood/service';
import { Controller, Get, Header, Inject, Query, Req, StreamableFile } from '@nestjs/common';
import { monthEndCsv } from './month-end-csv.js';
import { monthOf } from './month.js';

@Controller('v1/reports/month-end')
export class MonthEndController {
  constructor(
    private readonly database: Database,
    @Inject(ENVIRONMENT) private readonly environment: EnvironmentOf<'audit'>,
  ) {}

  @Get()
  @Allow('auditor')
  @AnswersFile('text/csv')
  @Header('cache-control', 'no-store')
  async download(
    @Visitor() { shopId, via }: Visit,
    @Query({ schema: monthEndQuerySchema }) query: MonthEndQuery,
    @Req() request: Request,
  ): Promise<StreamableFile> {
    const month = monthOf(query, new Date());
    if (!month.hasBegun) throw new Refusal(400, `month: ${month.name} has not begun`);
    const session = via === 'session' ? cookieOf(request, sessionCookie) : undefined;
    const names = await this.staffNames(session ?? bearerTokenOf(request));

    const file = monthEndCsv(this.database, { ...query, ...month, shopId, names });
    const name = `refunds-${shopId}-${month.name}${month.isOver ? '' : '-so-far'}.csv`;
    return new StreamableFile(Readable.from(file, { objectMode: false }), {
      type: 'text/csv; charset=utf-8',
      disposition: `attachment; filename="${name}"`,
    });
  }

  /** The trail holds only ids. Approval gives the names to the caller's own credential. */
  private async staffNames(token: string): Promise<Map<string, string>> {
    const target = { url: this.environment.MAKEGOOD_APPROVAL_URL, token, timeoutMs: 10_000 };
    try {
      const { people } = await askService('staffNames', {}, target);
      return new Map(people.map(({ id, name }) => [id, name]));
    } catch (error) {
      if (!(error instanceof OutboundError)) throw error;
      throw new Refusal(503, "The approvers' names cannot be read just now. Try again.");
    }
  }
}
