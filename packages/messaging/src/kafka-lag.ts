import type { Admin, Kafka } from 'kafkajs';

/** Asks the brokers, so that the answer is right while the consumer is stuck or rejoining. */
export class KafkaLag {
  private admin: Admin | undefined;

  constructor(
    private readonly kafka: Kafka,
    private readonly groupId: string,
    private readonly topics: string[],
  ) {}

  async read(): Promise<number> {
    try {
      if (!this.admin) {
        this.admin = this.kafka.admin({ retry: { retries: 0 } });
        await this.admin.connect();
      }
      return await this.count(this.admin);
    } catch (error) {
      void this.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    const { admin } = this;
    this.admin = undefined;
    await admin?.disconnect().catch(() => undefined);
  }

  private async count(admin: Admin): Promise<number> {
    const { groupId, topics } = this;
    let lag = 0;
    for (const { topic, partitions } of await admin.fetchOffsets({ groupId, topics })) {
      const committed = new Map(partitions.map(({ partition, offset }) => [partition, offset]));
      for (const { partition, low, high } of await admin.fetchTopicOffsets(topic)) {
        // A group that has committed nothing has -1, and starts at the oldest record that is kept.
        const next = Math.max(Number(committed.get(partition) ?? -1), Number(low));
        lag += Math.max(0, Number(high) - next);
      }
    }
    return lag;
  }
}
