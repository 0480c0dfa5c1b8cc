import { Module } from '@nestjs/common';
import { Courier } from './courier.js';
import { WebhookEndpointsController } from './endpoints.controller.js';
import { Endpoints } from './endpoints.js';
import { SendWebhooks } from './send-webhooks.js';

@Module({
  controllers: [WebhookEndpointsController],
  providers: [Courier, Endpoints, SendWebhooks],
  exports: [SendWebhooks],
})
export class WebhooksModule {}
