import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { type Names, NAMES_CHANNEL, namesId, type NamesOwner } from '#contracts';
import { redisKey, type SharedDatabase } from '#platform';
import { SETTINGS, type Settings } from '../settings.js';
import { Chores } from '../stores/chores.js';
import { SHARED, SUBSCRIBER } from '../stores/connections.js';

/** Cache lifetime, which bounds memory and covers an invalidation that is lost. */
const KEEP_MS = 60_000;

export const namesOwnerOf = (run: Omit<NamesOwner, 'binding'> & { binding?: { id: string } }): NamesOwner => ({
  userId: run.userId,
  tenant: run.tenant,
  binding: run.binding?.id,
});

/** Reads the names that executors post for each user, and remembers them until an executor says that they changed. */
@Injectable()
export class UserNames implements OnModuleInit {
  private readonly kept = new Map<string, Promise<Names>>();

  constructor(
    @Inject(SHARED) private readonly shared: SharedDatabase,
    @Inject(SUBSCRIBER) private readonly subscriber: Redis,
    @Inject(SETTINGS) private readonly settings: Settings,
    chores: Chores,
  ) {
    chores.onEachGateway('forget names', KEEP_MS, async () => this.kept.clear());
  }

  async onModuleInit(): Promise<void> {
    const changes = redisKey(this.settings, NAMES_CHANNEL);
    this.subscriber.on('message', (channel: string, id: string) => {
      if (channel !== changes) return;
      if (id) this.kept.delete(id);
      else this.kept.clear();
    });
    await this.subscriber.subscribe(changes);
  }

  async of(owner: NamesOwner, toolsets: string[]): Promise<Names> {
    const all = await Promise.all(toolsets.map((toolset) => this.read(namesId(owner, toolset))));
    return Object.assign({}, ...all) as Names;
  }

  private read(_id: string): Promise<Names> {
    if (!this.kept.has(_id)) {
      const names = this.shared.names.findOne({ _id }).then((record) => record?.names ?? {});
      names.catch(() => this.kept.delete(_id));
      this.kept.set(_id, names);
    }
    return this.kept.get(_id)!;
  }
}
