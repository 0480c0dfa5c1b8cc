import { Messaging, type MessageName, type MessageOf } from '@makegood/messaging';
import { followNews, type Draft } from '@makegood/proposal';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Cases } from './cases.js';

@Injectable()
export class Subscriptions implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly cases: Cases,
  ) {}

  onModuleInit(): void {
    followNews((names, decide) => this.on(names, decide));
  }

  private on<Name extends MessageName>(
    names: Name | readonly Name[],
    decide: (draft: Draft, message: MessageOf<Name>) => unknown,
  ): void {
    this.messaging.on(names, (message) =>
      this.cases.apply(message, (draft) => decide(draft, message)),
    );
  }
}
