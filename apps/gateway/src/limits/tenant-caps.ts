import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { type Model, Schema } from 'mongoose';
import { SETTINGS, type Settings } from '../settings.js';
import { Chores } from '../stores/chores.js';

const REFRESH_MS = 1000;
/** Each refresh reads this far back, to allow for slow writes and for other gateways' clocks. */
const OVERLAP_MS = 60_000;

interface Tenant {
  _id: string;
  /** Null means `DAILY_TOKENS_PER_TENANT`. */
  dailyTokens: number | null;
  changedAt: Date;
}

export const TENANT_MODEL = {
  name: 'Tenant',
  collection: 'tenants',
  schema: new Schema<Tenant>(
    { _id: String, dailyTokens: Number, changedAt: { type: Date, index: true } },
    { versionKey: false },
  ),
};

/** Each tenant's daily cap on tokens. Every gateway keeps them in memory, so a tenant with none costs a turn nothing. */
@Injectable()
export class TenantCaps implements OnModuleInit {
  private readonly caps = new Map<string, number | null>();
  private readAtMs = 0;

  constructor(
    @InjectModel(TENANT_MODEL.name) private readonly tenants: Model<Tenant>,
    private readonly chores: Chores,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.refresh();
    this.chores.onEachGateway('read caps', REFRESH_MS, () => this.refresh());
  }

  of(tenant: string | undefined): number | undefined {
    return tenant === undefined ? undefined : (this.caps.get(tenant) ?? this.settings.DAILY_TOKENS_PER_TENANT);
  }

  hasOwn(tenant: string): boolean {
    return typeof this.caps.get(tenant) === 'number';
  }

  async set(tenant: string, dailyTokens: number | null): Promise<void> {
    await this.tenants.updateOne({ _id: tenant }, { dailyTokens, changedAt: new Date() }, { upsert: true });
    this.caps.set(tenant, dailyTokens);
  }

  private async refresh(): Promise<void> {
    const nowMs = Date.now();
    const changed = await this.tenants.find({ changedAt: { $gte: new Date(this.readAtMs - OVERLAP_MS) } }).lean();
    for (const { _id, dailyTokens } of changed) this.caps.set(_id, dailyTokens);
    this.readAtMs = nowMs;
  }
}
