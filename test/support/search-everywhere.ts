// Looks for text in all that a stack stores. It names no table, key or topic, so it misses no new one.
import { randomUUID } from 'node:crypto';
import { Redis } from 'ioredis';
import pg from 'pg';
import { pino } from 'pino';
import { kafkaClient } from '../../packages/messaging/src/kafka-client.js';
import { eventually } from './eventually.js';
import type { Stack } from './stack.js';

/** `place` is a table, a key or a topic. */
export interface Hit {
  place: string;
  text: string;
}

export async function query<Row extends object>(
  stack: Stack,
  text: string,
  values: unknown[] = [],
): Promise<Row[]> {
  const client = new pg.Client(stack.connection.servers.databaseUrl);
  await client.connect();
  try {
    return (await client.query<Row>(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** As one statement, so that nothing can move between two tables unseen. */
async function inPostgres(stack: Stack, pattern: RegExp): Promise<Hit[]> {
  const tables = await query<{ name: string }>(
    stack,
    `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables
      WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`,
  );
  const searches = tables.map(
    ({ name }) => `SELECT '${name}' AS place, to_jsonb(whole)::text AS text FROM ${name} whole`,
  );
  const everything = searches.join(' UNION ALL ');
  return query(stack, `SELECT * FROM (${everything}) AS _ WHERE text ~* $1`, [pattern.source]);
}

async function allOfRedis(url: string): Promise<Hit[]> {
  const redis = new Redis(url);
  const readers: Record<string, (key: string) => Promise<unknown>> = {
    none: () => Promise.resolve(null),
    string: (key) => redis.get(key),
    hash: (key) => redis.hgetall(key),
    list: (key) => redis.lrange(key, 0, -1),
    set: (key) => redis.smembers(key),
    zset: (key) => redis.zrange(key, '0', '-1'),
    stream: (key) => redis.xrange(key, '-', '+'),
  };
  try {
    const read = async (key: string): Promise<Hit> => {
      const value = await readers[await redis.type(key)]!(key);
      return { place: `redis ${key}`, text: JSON.stringify([key, value]) };
    };
    return await Promise.all((await redis.keys('*')).map(read));
  } finally {
    redis.disconnect();
  }
}

async function allOfKafka(brokers: string[]): Promise<Hit[]> {
  const kafka = kafkaClient('search', brokers, pino({ enabled: false }));
  const admin = kafka.admin();
  const consumer = kafka.consumer({ groupId: `search-${randomUUID()}`, maxWaitTimeInMs: 100 });
  try {
    await admin.connect();
    const topics = (await admin.listTopics()).filter((topic) => !topic.startsWith('__'));
    const ends = new Map<string, number>();
    for (const topic of topics) {
      for (const { partition, low, high } of await admin.fetchTopicOffsets(topic)) {
        if (high !== low) ends.set(`${topic}/${partition}`, Number(high));
      }
    }

    const records: Hit[] = [];
    await consumer.subscribe({ topics, fromBeginning: true });
    await consumer.run({
      autoCommit: false,
      eachMessage: ({ topic, partition, message: { key, value, headers = {}, offset } }) => {
        const text = [key, value, ...Object.values(headers)].map(String).join('\n');
        records.push({ place: `kafka ${topic}`, text });
        const name = `${topic}/${partition}`;
        if (Number(offset) + 1 >= (ends.get(name) ?? 0)) ends.delete(name);
        return Promise.resolve();
      },
    });
    await eventually(() => ends.size === 0, { timeoutMs: 90_000 });
    return records;
  } finally {
    await Promise.all([consumer.disconnect(), admin.disconnect()]);
  }
}

/** Every row, and on `full` every Redis key and Kafka record, that holds one of the words. */
export async function searchEverywhere(stack: Stack, words: string[]): Promise<Hit[]> {
  const pattern = new RegExp(words.join('|'), 'i');
  const { profile, servers } = stack.connection;
  const hits = await inPostgres(stack, pattern);
  if (profile === 'lite') return hits;
  const carried = [
    ...(await allOfRedis(servers.queueUrl)),
    ...(await allOfKafka(servers.kafkaBrokers)),
  ];
  return [...hits, ...carried.filter(({ text }) => pattern.test(text))];
}

export function placesOf(hits: Hit[], word = ''): string[] {
  const holding = hits.filter(({ text }) => text.includes(word));
  return [...new Set(holding.map(({ place }) => place))].sort();
}
