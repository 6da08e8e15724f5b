import { type BeforeApplicationShutdown, Inject, Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { ApiProperty } from '@nestjs/swagger';
import { type Model, Schema } from 'mongoose';
import type { Usage } from '../model/index.js';
import { SETTINGS, type Settings } from '../settings.js';
import { Chores } from '../stores/chores.js';

const EVERYONE = '*';
const FLUSH_MS = 500;
const DAY_MS = 86_400_000;

export class UsageView {
  @ApiProperty({ description: 'Of all time.' }) promptTokens!: number;
  @ApiProperty({ description: 'Of all time.' }) completionTokens!: number;
  @ApiProperty({ description: 'Both kinds since midnight UTC. The daily cap applies to this.' }) tokensToday!: number;
}

interface Tally extends Usage {
  _id: string;
  /** Days since 1970, in UTC. */
  day: number;
  dayTokens: number;
}

export const USAGE_MODEL = {
  name: 'Usage',
  collection: 'usage',
  schema: new Schema<Tally>(
    { _id: String, promptTokens: Number, completionTokens: Number, day: Number, dayTokens: Number },
    { versionKey: false },
  ),
};

const today = (): number => Math.floor(Date.now() / DAY_MS);

export const secondsUntilTomorrow = (): number => Math.ceil((DAY_MS - (Date.now() % DAY_MS)) / 1000);

/** Tokens spent by each user and by all. Under a cap each answer is counted at once, and otherwise in batches. */
@Injectable()
export class TokenUsage implements BeforeApplicationShutdown {
  private readonly capped: boolean;
  private unsaved = new Map<string, Usage>();
  private saving: Promise<unknown> = Promise.resolve();

  constructor(
    @InjectModel(USAGE_MODEL.name) private readonly tallies: Model<Tally>,
    chores: Chores,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {
    this.capped = (settings.DAILY_TOKENS ?? settings.DAILY_TOKENS_PER_USER) !== undefined;
    chores.onEachGateway('save usage', FLUSH_MS, () => this.flush());
  }

  record(userId: string, usage: Usage): void {
    if (usage.promptTokens + usage.completionTokens === 0) return;
    for (const id of [userId, EVERYONE]) this.hold(id, usage);
  }

  async saveIfCapped(): Promise<void> {
    if (this.capped) await this.flush();
  }

  async of(userIds: string[]): Promise<UsageView[]> {
    await this.flush();
    const tallies = new Map(
      (await this.tallies.find({ _id: { $in: userIds } }).lean()).map((tally) => [tally._id, tally]),
    );
    return userIds.map((id) => {
      const { promptTokens = 0, completionTokens = 0, day, dayTokens = 0 } = tallies.get(id) ?? {};
      return { promptTokens, completionTokens, tokensToday: day === today() ? dayTokens : 0 };
    });
  }

  /** Why this user may not ask a model now, or null if they may. */
  async refusal(userId: string): Promise<string | null> {
    if (!this.capped) return null;
    const { DAILY_TOKENS_PER_USER: own = Infinity, DAILY_TOKENS: all = Infinity } = this.settings;
    const [user, everyone] = await this.of([userId, EVERYONE]);
    if (user!.tokensToday >= own) return `You have used today's ${own} tokens. They renew at midnight UTC.`;
    return everyone!.tokensToday >= all ? "This service has used today's tokens. They renew at midnight UTC." : null;
  }

  async erase(userId: string): Promise<void> {
    await this.flush();
    await this.tallies.deleteOne({ _id: userId });
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.flush().catch(() => undefined);
  }

  private hold(id: string, { promptTokens, completionTokens }: Usage): void {
    const held = this.unsaved.get(id) ?? { promptTokens: 0, completionTokens: 0 };
    this.unsaved.set(id, {
      promptTokens: held.promptTokens + promptTokens,
      completionTokens: held.completionTokens + completionTokens,
    });
  }

  private flush(): Promise<void> {
    const saved = this.saving.then(() => this.saveHeld());
    this.saving = saved.catch(() => undefined);
    return saved;
  }

  private async saveHeld(): Promise<void> {
    const batch = [...this.unsaved];
    if (batch.length === 0) return;
    this.unsaved = new Map();
    try {
      await this.tallies.bulkWrite(
        batch.map(([_id, usage]) => ({ updateOne: { filter: { _id }, update: adding(usage), upsert: true } })),
      );
    } catch (error) {
      // Some of the batch may have been saved. For a cap, counting twice is safer than not counting.
      for (const [id, usage] of batch) this.hold(id, usage);
      throw error;
    }
  }
}

function adding({ promptTokens, completionTokens }: Usage): object[] {
  const day = today();
  const soFarToday = { $cond: [{ $eq: ['$day', day] }, '$dayTokens', 0] };
  return [
    {
      $set: {
        promptTokens: { $sum: ['$promptTokens', promptTokens] },
        completionTokens: { $sum: ['$completionTokens', completionTokens] },
        dayTokens: { $sum: [soFarToday, promptTokens + completionTokens] },
        day,
      },
    },
  ];
}
