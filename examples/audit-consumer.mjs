// Copies Makegood's audit topic into a file of JSON Lines, each record once, and prints the refunds.
//
//   node examples/audit-consumer.mjs HOST:PORT FILE [GROUP]
//
// The file stands for your dashboard's database. There, a primary key on `id` does the same work.
import { appendFileSync, readFileSync, truncateSync } from 'node:fs';
import kafkajs from 'kafkajs';

const [brokers, file, groupId = 'audit-consumer'] = process.argv.slice(2);
if (!brokers || !file) {
  console.error('Usage: node examples/audit-consumer.mjs HOST:PORT FILE [GROUP]');
  process.exit(2);
}
const topic = `${process.env.MAKEGOOD_NAMESPACE || 'makegood'}.audit`;

function idsInFile() {
  const bytes = readFileSync(file, { flag: 'a+' });
  // A crash can leave half a line. Its offset was not committed, so that record comes again.
  const whole = bytes.subarray(0, bytes.lastIndexOf('\n') + 1);
  truncateSync(file, whole.length);
  const lines = whole.toString().split('\n').slice(0, -1);
  return new Set(lines.map((line) => JSON.parse(line).id));
}

const seen = idsInFile();

function store(record) {
  // Delivery is at least once, and a record's id never changes.
  if (seen.has(record.id)) return;
  appendFileSync(file, `${JSON.stringify(record)}\n`);
  seen.add(record.id);

  // New types can appear at any time, so pick out those that you know.
  if (record.type === 'makegood.refund.succeeded.v1') {
    const { refundId, paidMinor, currency } = record.data;
    console.log(JSON.stringify({ shop: record.shopid, refundId, paidMinor, currency }));
  }
}

const kafka = new kafkajs.Kafka({ brokers: brokers.split(','), logLevel: kafkajs.logLevel.ERROR });
const consumer = kafka.consumer({ groupId, allowAutoTopicCreation: false, maxWaitTimeInMs: 500 });
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void consumer.disconnect());

await consumer.connect();
await consumer.subscribe({ topics: [topic], fromBeginning: true });
// An offset is committed only after its record is stored, so a crash repeats and never loses.
await consumer.run({
  eachMessage: async ({ message }) => store(JSON.parse(String(message.value))),
});
