import type { StatementKind } from './statements.js';

/** How long an open transaction must be idle before we conclude that it is waiting for another's statement. */
const IDLE_MS = 25;

/** The innermost open transaction. */
export interface Holder {
  owner: object;
  /** How many statements had been queued by the time it opened. */
  openedAfter: number;
  isAborted: boolean;
  activeAt: number;
}

interface Waiter {
  owner: object;
  kind: StatementKind;
  number: number;
  start(): void;
}

/** These can run inside a transaction that is not their own. The others change the stack of savepoints. */
const MAY_ENTER: StatementKind[] = ['read', 'change', 'begin'];

/**
 * Orders the statements of several borrowers on one connection.
 *
 * Savepoints form a stack, so while one borrower has a transaction open, the others should wait. But that transaction
 * may itself be waiting for one of them, as when a service queries the pool from inside it. So a statement that was
 * asked for before the transaction opened waits for its end, and a later one goes inside once the transaction is idle.
 */
export class StatementQueue {
  asked = 0;
  isBusy = false;
  private readonly waiting: Waiter[] = [];
  private timer?: NodeJS.Timeout;
  private isOpenToAll = false;

  constructor(private readonly holder: () => Holder | undefined) {}

  async take<T>(owner: object, kind: StatementKind, work: () => Promise<T>): Promise<T> {
    await new Promise<void>((start) => {
      this.waiting.push({ owner, kind, number: ++this.asked, start });
      this.startNext();
    });
    try {
      return await work();
    } finally {
      const holder = this.holder();
      if (holder?.owner === owner) holder.activeAt = performance.now();
      this.isBusy = false;
      this.startNext();
    }
  }

  /** Releases all waiting statements. Used once the write has failed, when each will be refused anyway. */
  stopOrdering(): void {
    this.isOpenToAll = true;
    this.startNext();
  }

  private startNext(): void {
    clearTimeout(this.timer);
    if (this.isBusy) return;
    const holder = this.isOpenToAll ? undefined : this.holder();
    let soonest = Infinity;
    for (const [index, waiter] of this.waiting.entries()) {
      const ms = holder ? waitOf(waiter, holder) : 0;
      if (ms <= 0) {
        this.isBusy = true;
        this.waiting.splice(index, 1);
        return waiter.start();
      }
      soonest = Math.min(soonest, ms);
    }
    if (soonest < Infinity) this.timer = setTimeout(() => this.startNext(), soonest);
  }
}

function waitOf({ owner, kind, number }: Waiter, holder: Holder): number {
  if (owner === holder.owner) return 0;
  if (number <= holder.openedAfter || !MAY_ENTER.includes(kind)) return Infinity;
  // A read need not wait, since it loses nothing if that transaction rolls back.
  if (kind === 'read' && !holder.isAborted) return 0;
  return holder.activeAt + IDLE_MS - performance.now();
}
