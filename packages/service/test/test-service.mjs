// A service on the built package, with the routes that run-service.test.ts needs.
import { Database } from '@makegood/messaging';
import { Allow, runService } from '@makegood/service';
import { Controller, Dependencies, Get, Module } from '@nestjs/common';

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

  forgotten() {
    return {};
  }
}

for (const route of ['slow', 'broken', 'forgotten']) {
  const target = [
    TestController.prototype,
    route,
    Object.getOwnPropertyDescriptor(TestController.prototype, route),
  ];
  Get(route)(...target);
  if (route !== 'forgotten') Allow('unguarded')(...target);
}
Dependencies(Database)(TestController);
Controller()(TestController);

class TestModule {}
Module({ controllers: [TestController] })(TestModule);

await runService({ name: 'audit', module: TestModule, migrations: [] });
