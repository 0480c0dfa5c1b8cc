// A service on the built package, with the routes that run-service.test.ts needs.
import { createRequire } from 'node:module';
import { Database } from '@makegood/messaging';
import { Allow, originOfRequest, runService } from '@makegood/service';
import { Controller, Dependencies, Get, Module, Req } from '@nestjs/common';

class TestController {
  constructor(database) {
    this.database = database;
  }

  /** Answers once the test lets go of the lock. */
  async slow() {
    await this.database.query('SELECT pg_advisory_xact_lock(1)');
    return { finished: true };
  }

  broken() {
    throw Object.assign(new Error('a bug'), { request: { authorization: 'secret-key' } });
  }

  quoting() {
    return this.database.query('SELECT $1::uuid', ['the words of a customer']);
  }

  /** The packages of OpenTelemetry that are loaded. */
  loaded() {
    const files = Object.keys(createRequire(import.meta.url).cache);
    return [...new Set(files.flatMap((file) => /@opentelemetry\/([\w-]+)/.exec(file)?.[1] ?? []))];
  }

  traced(request) {
    return originOfRequest(request, { shopId: 'pottery', subject: 'shop' });
  }

  forgotten() {
    return {};
  }
}

for (const route of ['slow', 'broken', 'quoting', 'loaded', 'traced', 'forgotten']) {
  const target = [
    TestController.prototype,
    route,
    Object.getOwnPropertyDescriptor(TestController.prototype, route),
  ];
  Get(route)(...target);
  if (route !== 'forgotten') Allow('unguarded')(...target);
}
Req()(TestController.prototype, 'traced', 0);
Dependencies(Database)(TestController);
Controller()(TestController);

class TestModule {}
Module({ controllers: [TestController] })(TestModule);

const personalData = () => ({ export: () => Promise.resolve({}) });

await runService({ name: 'audit', module: TestModule, migrations: [], personalData });
