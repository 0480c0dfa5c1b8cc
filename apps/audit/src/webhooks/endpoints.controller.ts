import {
  newWebhookEndpointSchema,
  pageSchemaOf,
  redeliveryReceiptSchema,
  redeliverySchema,
  secretRotationSchema,
  webhookDeliveryQuerySchema,
  webhookDeliverySchema,
  webhookEndpointChangeSchema,
  webhookEndpointSchema,
  webhookEndpointWithSecretSchema,
  type NewWebhookEndpoint,
  type Page,
  type Redelivery,
  type RedeliveryReceipt,
  type SecretRotation,
  type WebhookDelivery,
  type WebhookDeliveryQuery,
  type WebhookEndpoint,
  type WebhookEndpointChange,
  type WebhookEndpointWithSecret,
} from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { Allow, Answers, pathIdSchema, Visitor, type Visit } from '@makegood/service';
import { Body, Controller, Delete, Get, HttpCode, Param, Patch, Post, Query } from '@nestjs/common';
import { deliveriesOf } from './delivery-table.js';
import { endpointsOf } from './endpoint-table.js';
import { Endpoints, findEndpoint } from './endpoints.js';

const Id = (): ParameterDecorator => Param('id', { schema: pathIdSchema });

@Controller('v1/webhook-endpoints')
export class WebhookEndpointsController {
  constructor(
    private readonly database: Database,
    private readonly endpoints: Endpoints,
  ) {}

  @Get()
  @Allow('admin')
  @Answers(pageSchemaOf(webhookEndpointSchema))
  async list(@Visitor() { shopId }: Visit): Promise<Page<WebhookEndpoint>> {
    return { items: await endpointsOf(this.database, shopId), nextCursor: null };
  }

  @Post()
  @Allow('admin')
  @Answers(webhookEndpointWithSecretSchema)
  create(
    @Visitor() visit: Visit,
    @Body({ schema: newWebhookEndpointSchema }) endpoint: NewWebhookEndpoint,
  ): Promise<WebhookEndpointWithSecret> {
    return this.endpoints.create(visit, endpoint);
  }

  @Get(':id')
  @Allow('admin')
  @Answers(webhookEndpointSchema)
  show(@Visitor() { shopId }: Visit, @Id() id: string): Promise<WebhookEndpoint> {
    return findEndpoint(this.database, shopId, id);
  }

  @Patch(':id')
  @Allow('admin')
  @Answers(webhookEndpointSchema)
  change(
    @Visitor() visit: Visit,
    @Id() id: string,
    @Body({ schema: webhookEndpointChangeSchema }) change: WebhookEndpointChange,
  ): Promise<WebhookEndpoint> {
    return this.endpoints.change(visit, id, change);
  }

  @Delete(':id')
  @Allow('admin')
  @Answers(webhookEndpointSchema)
  remove(@Visitor() visit: Visit, @Id() id: string): Promise<WebhookEndpoint> {
    return this.endpoints.remove(visit, id);
  }

  @Post(':id/rotation')
  @HttpCode(200)
  @Allow('admin')
  @Answers(webhookEndpointWithSecretSchema)
  rotate(
    @Visitor() visit: Visit,
    @Id() id: string,
    @Body({ schema: secretRotationSchema }) { overlapHours }: SecretRotation,
  ): Promise<WebhookEndpointWithSecret> {
    return this.endpoints.rotate(visit, id, overlapHours);
  }

  @Post(':id/ping')
  @HttpCode(200)
  @Allow('admin')
  @Answers(webhookDeliverySchema)
  ping(@Visitor() visit: Visit, @Id() id: string): Promise<WebhookDelivery> {
    return this.endpoints.ping(visit, id);
  }

  @Get(':id/deliveries')
  @Allow('admin')
  @Answers(pageSchemaOf(webhookDeliverySchema))
  async deliveries(
    @Visitor() { shopId }: Visit,
    @Id() id: string,
    @Query({ schema: webhookDeliveryQuerySchema }) query: WebhookDeliveryQuery,
  ): Promise<Page<WebhookDelivery>> {
    await findEndpoint(this.database, shopId, id);
    return deliveriesOf(this.database, id, query);
  }

  @Post(':id/redeliveries')
  @HttpCode(202)
  @Allow('admin')
  @Answers(redeliveryReceiptSchema)
  async redeliver(
    @Visitor() visit: Visit,
    @Id() id: string,
    @Body({ schema: redeliverySchema }) which: Redelivery,
  ): Promise<RedeliveryReceipt> {
    return { queued: await this.endpoints.redeliver(visit, id, which) };
  }
}
