import { ControlsCopy } from '@makegood/service';
import { Module } from '@nestjs/common';
import { CasesController } from './cases.controller.js';
import { Cases } from './cases.js';
import { OrderLines } from './order-lines.js';
import { Classifiers } from './reading/classifiers.js';
import { ReadMessages } from './reading/read-messages.js';
import { ReceiveTicket } from './receive-ticket.js';
import { SendReply } from './replies/send-reply.js';
import { Challenge } from './shop-actions/challenge.js';
import { HandOver } from './shop-actions/hand-over.js';
import { Helpdesk } from './shop-actions/helpdesk.js';
import { Subscriptions } from './subscriptions.js';
import { TicketsController } from './tickets.controller.js';

@Module({
  controllers: [CasesController, TicketsController],
  providers: [
    Cases,
    Challenge,
    Classifiers,
    ControlsCopy,
    HandOver,
    Helpdesk,
    OrderLines,
    ReadMessages,
    ReceiveTicket,
    SendReply,
    Subscriptions,
  ],
})
export class IntakeModule {}
