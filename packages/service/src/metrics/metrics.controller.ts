import { Controller, Get, Header } from '@nestjs/common';
import { prometheusContentType } from 'prom-client';
import { Allow } from '../access.js';
import { Metrics } from './metrics.js';

/** On the service's own port only: the public origin does not forward it. */
@Controller('metrics')
export class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  @Get()
  @Allow('unguarded')
  @Header('content-type', prometheusContentType)
  scrape(): Promise<string> {
    return this.metrics.scrape();
  }
}
