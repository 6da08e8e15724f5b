import { Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { type Model, Schema } from 'mongoose';
import { digest } from '#platform';
import type { Usage } from '../model/index.js';

export const DIMENSIONS = ['day', 'model', 'userId', 'tenant'] as const;

export type Dimension = (typeof DIMENSIONS)[number];
export type Tokens = Required<Usage>;

/** What one user spent on one model in one day, which is `YYYY-MM-DD` in UTC. */
export interface Spending extends Tokens {
  day: string;
  model: string;
  /** Removed when the user is erased, so that their tenant's sums stay right. */
  userId?: string;
  tenant?: string;
}

export interface UsageFilter extends Partial<Pick<Spending, 'model' | 'userId' | 'tenant'>> {
  from: string;
  to: string;
}

type Sum = Tokens & Partial<Record<Dimension, string | null>>;

export const DAILY_USAGE_MODEL = {
  name: 'DailyUsage',
  collection: 'daily_usage',
  schema: new Schema<Spending & { _id: string }>(
    {
      ...{ _id: String, day: String, model: String, userId: String, tenant: String },
      ...{ promptTokens: Number, cachedTokens: Number, completionTokens: Number },
    },
    { versionKey: false },
  )
    .index({ day: 1 })
    .index({ userId: 1, day: 1 })
    .index({ tenant: 1, day: 1 }),
};

const NO_TOKENS: Tokens = { promptTokens: 0, cachedTokens: 0, completionTokens: 0 };
const SUMS = Object.fromEntries(Object.keys(NO_TOKENS).map((field) => [field, { $sum: `$${field}` }]));

/** The record of tokens for reports. */
@Injectable()
export class DailyUsage {
  constructor(@InjectModel(DAILY_USAGE_MODEL.name) private readonly rows: Model<Spending & { _id: string }>) {}

  async add(batch: Spending[]): Promise<void> {
    await this.rows.bulkWrite(
      batch.map(({ promptTokens, cachedTokens, completionTokens, ...whose }) => ({
        updateOne: {
          filter: { _id: digest(whose) },
          update: { $setOnInsert: whose, $inc: { promptTokens, cachedTokens, completionTokens } },
          upsert: true,
        },
      })),
    );
  }

  /** One row for each combination of `by`, in that order. `total` covers all rows, and not only this page. */
  async sum(
    { from, to, ...equal }: UsageFilter,
    by: Dimension[],
    page: { skip: number; limit: number },
  ): Promise<{ rows: Sum[]; total: Tokens }> {
    const given = Object.entries(equal).filter(([, value]) => value !== undefined);
    const group = Object.fromEntries(by.map((field) => [field, { $ifNull: [`$${field}`, null] }]));
    const [found] = await this.rows.aggregate<{ rows: (Tokens & { _id: object })[]; total: Tokens[] }>([
      { $match: { ...Object.fromEntries(given), day: { $gte: from, $lte: to } } },
      { $group: { _id: group, ...SUMS } },
      {
        $facet: {
          rows: [{ $sort: { _id: 1 } }, { $skip: page.skip }, { $limit: page.limit }],
          total: [{ $group: { _id: null, ...SUMS } }, { $unset: '_id' }],
        },
      },
    ]);
    const rows = found!.rows.map(({ _id, ...tokens }) => ({ ..._id, ...tokens }));
    return { rows, total: found!.total[0] ?? NO_TOKENS };
  }

  async erase(userId: string): Promise<void> {
    await this.rows.updateMany({ userId }, { $unset: { userId: true } });
  }
}
