import { caseReceiptSchema, ticketSchema, type Ticket } from '@makegood/contracts';
import {
  Allow,
  Answers,
  originOfRequest,
  Reads,
  Refusal,
  Shops,
  validated,
  Visitor,
  type Request,
  type Visit,
} from '@makegood/service';
import { Body, Controller, HttpCode, Param, Post, Req } from '@nestjs/common';
import { ReceiveTicket } from './receive-ticket.js';
import { Helpdesk } from './shop-actions/helpdesk.js';

@Controller('v1')
export class TicketsController {
  constructor(
    private readonly tickets: ReceiveTicket,
    private readonly shops: Shops,
    private readonly helpdesk: Helpdesk,
  ) {}

  @Post('tickets')
  @HttpCode(202)
  @Allow('integration')
  @Answers(caseReceiptSchema)
  receive(
    @Visitor() visit: Visit,
    @Body({ schema: ticketSchema }) ticket: Ticket,
  ): Promise<{ caseId: string }> {
    return this.tickets.receive(visit.shop, ticket, (caseId) => visit.about(caseId));
  }

  @Post('webhooks/:shopId/generic')
  @HttpCode(202)
  @Allow('signature')
  @Reads(ticketSchema)
  @Answers(caseReceiptSchema)
  receiveSigned(
    @Param('shopId') shopId: string,
    @Req() request: Request,
  ): Promise<{ caseId: string }> {
    const shop = this.shops.find(shopId);
    if (!shop?.helpdesk) throw new Refusal(404, 'No such webhook is set up.');
    if (!this.helpdesk.hasSigned(shopId, request)) {
      throw new Refusal(401, 'The webhook-signature is missing, wrong or over five minutes old.');
    }
    const actor = { kind: 'service', id: 'helpdesk' } as const;
    return this.tickets.receive(shop, validated(ticketSchema, request.body), (subject) =>
      originOfRequest(request, { shopId, subject, actor }),
    );
  }
}
