import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import mongoose from 'mongoose';
import { type Stack, waitFor } from '../../support/index.js';

/** Looks into a stack's stores, for what the API does not show. */
export class Inspector {
  readonly redis: Redis;
  private readonly mongo: mongoose.mongo.MongoClient;
  private readonly namespace: string;

  constructor({ env }: Stack) {
    this.redis = new Redis(env.REDIS_URL!);
    this.mongo = new mongoose.mongo.MongoClient(env.MONGO_URL!);
    this.namespace = env.NAMESPACE!;
  }

  collection(database: string, name: string) {
    return this.mongo.db(`${this.namespace}_${database}`).collection<any>(name);
  }

  queue(name: string): Queue {
    return new Queue(name, { connection: this.redis, prefix: `${this.namespace}:queue` });
  }

  keys(pattern = '*'): Promise<string[]> {
    return this.redis.keys(`${this.namespace}:${pattern}`);
  }

  /** Waits until no job is left that could still change anything. */
  async idle(...queues: string[]): Promise<void> {
    const pending = (queue: Queue) => queue.getJobCountByTypes('waiting', 'active', 'delayed', 'waiting-children');
    const all = queues.map((name) => this.queue(name));
    await waitFor('idle queues', async () => (await Promise.all(all.map(pending))).every((count) => count === 0));
  }

  /** The Redis keys and MongoDB collections that hold this text. */
  async placesOf(text: string): Promise<string[]> {
    const places = [];
    for (const key of await this.keys()) if ((key + (await this.contentOf(key))).includes(text)) places.push(key);
    const { databases } = await this.mongo.db().admin().listDatabases({ nameOnly: true });
    for (const { name } of databases.filter((database) => database.name.startsWith(this.namespace))) {
      for (const collection of await this.mongo.db(name).collections()) {
        if (JSON.stringify(await collection.find().toArray()).includes(text)) places.push(collection.namespace);
      }
    }
    return places;
  }

  async close(): Promise<void> {
    this.redis.disconnect();
    await this.mongo.close();
  }

  private async contentOf(key: string): Promise<string> {
    const [command = 'GET', ...range] =
      {
        hash: ['HGETALL'],
        list: ['LRANGE', '0', '-1'],
        set: ['SMEMBERS'],
        zset: ['ZRANGE', '0', '-1'],
        stream: ['XRANGE', '-', '+'],
      }[await this.redis.type(key)] ?? [];
    return JSON.stringify(await this.redis.call(command, key, ...range));
  }
}
