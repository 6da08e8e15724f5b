import { type BeforeApplicationShutdown, Inject, Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { ApiProperty } from '@nestjs/swagger';
import { type Model, Schema } from 'mongoose';
import type { Usage } from '../model/index.js';
import { SETTINGS, type Settings } from '../settings.js';
import { Chores } from '../stores/chores.js';
import { Batch } from './batch.js';
import { DailyUsage, type Spending } from './daily-usage.js';
import { TenantCaps } from './tenant-caps.js';

const EVERYONE = '*';
const FLUSH_MS = 500;
const DAY_MS = 86_400_000;

export class UsageView {
  @ApiProperty({ description: 'Of all time.' }) promptTokens!: number;
  @ApiProperty({ description: 'Of all time.' }) completionTokens!: number;
  @ApiProperty({ description: 'Both kinds since midnight UTC. The daily cap applies to this.' }) tokensToday!: number;
}

type Spender = Pick<Spending, 'tenant'> & { userId: string };

/** Its id is a user's, a tenant's or `EVERYONE`. */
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

export const tallyIdOf = (tenant: string): string => `tenant ${tenant}`;

const today = (): number => Math.floor(Date.now() / DAY_MS);

export const secondsUntilTomorrow = (): number => Math.ceil((DAY_MS - (Date.now() % DAY_MS)) / 1000);

/** Tokens spent by each user, each tenant and all. Under a cap each answer is counted at once, and otherwise in batches. */
@Injectable()
export class TokenUsage implements BeforeApplicationShutdown {
  private readonly tallyBatch = new Batch<Usage & { _id: string }>((batch) =>
    this.tallies.bulkWrite(
      batch.map(({ _id, ...usage }) => ({ updateOne: { filter: { _id }, update: adding(usage), upsert: true } })),
    ),
  );
  private readonly dailyBatch = new Batch<Spending>((batch) => this.daily.add(batch));

  constructor(
    @InjectModel(USAGE_MODEL.name) private readonly tallies: Model<Tally>,
    private readonly daily: DailyUsage,
    private readonly caps: TenantCaps,
    chores: Chores,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {
    chores.onEachGateway('save usage', FLUSH_MS, () => this.flush());
  }

  record({ userId, tenant }: Spender, model: string, usage: Usage): void {
    if (usage.promptTokens + usage.completionTokens === 0) return;
    for (const _id of [userId, EVERYONE, ...(tenant ? [tallyIdOf(tenant)] : [])]) this.tallyBatch.add({ _id }, usage);
    this.dailyBatch.add({ day: new Date().toISOString().slice(0, 10), model, userId, tenant }, usage);
  }

  async saveIfCapped(spender: Spender): Promise<void> {
    if (this.capsOn(spender).length > 0) await this.tallyBatch.flush();
  }

  async flush(): Promise<void> {
    await Promise.all([this.tallyBatch.flush(), this.dailyBatch.flush()]);
  }

  async of(ids: string[]): Promise<UsageView[]> {
    await this.tallyBatch.flush();
    const tallies = new Map((await this.tallies.find({ _id: { $in: ids } }).lean()).map((tally) => [tally._id, tally]));
    return ids.map((id) => {
      const { promptTokens = 0, completionTokens = 0, day, dayTokens = 0 } = tallies.get(id) ?? {};
      return { promptTokens, completionTokens, tokensToday: day === today() ? dayTokens : 0 };
    });
  }

  /** Why this user may not ask a model now, or null if they may. */
  async refusal(spender: Spender): Promise<string | null> {
    const caps = this.capsOn(spender);
    if (caps.length === 0) return null;
    const spent = await this.of(caps.map(({ id }) => id));
    const reached = caps.find(({ cap }, n) => spent[n]!.tokensToday >= cap!);
    return reached ? `${reached.says} They renew at midnight UTC.` : null;
  }

  async erase(userId: string): Promise<void> {
    await this.flush();
    await Promise.all([this.tallies.deleteOne({ _id: userId }), this.daily.erase(userId)]);
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.flush().catch(() => undefined);
  }

  private capsOn({ userId, tenant }: Spender): { id: string; cap?: number; says: string }[] {
    const { DAILY_TOKENS_PER_USER: own, DAILY_TOKENS: all } = this.settings;
    return [
      { id: userId, cap: own, says: `You have used today's ${own} tokens.` },
      { id: tallyIdOf(tenant ?? ''), cap: this.caps.of(tenant), says: "Your organization has used today's tokens." },
      { id: EVERYONE, cap: all, says: "This service has used today's tokens." },
    ].filter(({ cap }) => cap !== undefined);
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
