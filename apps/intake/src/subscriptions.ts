import { followNews, type Draft } from '@makegood/conversation';
import { isAboutCase, Messaging, type MessageName, type MessageOf } from '@makegood/messaging';
import { ControlsCopy } from '@makegood/service';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Cases } from './cases.js';

@Injectable()
export class Subscriptions implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly cases: Cases,
    private readonly controls: ControlsCopy,
  ) {}

  onModuleInit(): void {
    this.controls.follow();
    followNews((names, decide) => this.on(names, decide));
  }

  private on<Name extends MessageName>(
    names: Name | readonly Name[],
    decide: (draft: Draft, message: MessageOf<Name>) => void,
  ): void {
    this.messaging.on(names, async (message) => {
      if (isAboutCase(message)) await this.cases.apply(message, (draft) => decide(draft, message));
    });
  }
}
