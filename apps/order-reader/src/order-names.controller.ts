import { orderNamesSchema, type OrderNames } from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { Allow, Answers, pathIdSchema, Refusal, Visitor, type Visit } from '@makegood/service';
import { Controller, Get, Param } from '@nestjs/common';
import { lastRequest } from './requests.js';

@Controller('v1/cases/:id/order')
export class OrderNamesController {
  constructor(private readonly database: Database) {}

  @Get()
  @Allow('reviewer')
  @Answers(orderNamesSchema)
  async show(
    @Visitor() { shop }: Visit,
    @Param('id', { schema: pathIdSchema }) caseId: string,
  ): Promise<OrderNames> {
    const matched = await lastRequest(this.database, shop.id, caseId);
    if (!matched) throw new Refusal(404, 'No order has been read for this case.');
    const lines = matched.lines.map(({ id, name }) => ({ id, name }));
    return { orderId: matched.request.orderRef, lines };
  }
}
