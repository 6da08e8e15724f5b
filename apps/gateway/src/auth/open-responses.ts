import { Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { cutOff } from '../http/send-events.js';
import { Chores } from '../stores/chores.js';
import { KeyHolders } from '../users/key-holders.js';
import { Credentials } from './credentials.js';

const CHECK_MS = 250;

/** Ends the streams and waits of a key or token that has been revoked, on whichever gateway they are. */
@Injectable()
export class OpenResponses {
  /**
   * `stamp` is the stamp of `KeyHolders` at the bearer's last check. It is checked again only once that has changed.
   */
  private readonly open = new Map<Response, { bearer: string; stamp?: string }>();

  constructor(
    private readonly credentials: Credentials,
    private readonly holders: KeyHolders,
    chores: Chores,
  ) {
    chores.onEachGateway('end revoked streams', CHECK_MS, () => this.endRevoked());
  }

  add(response: Response, bearer: string): void {
    if (response.closed) return;
    this.open.set(response, { bearer });
    response.once('close', () => this.open.delete(response));
  }

  private async endRevoked(): Promise<void> {
    if (this.open.size === 0) return;
    const stamp = await this.holders.stamp();
    const revoked = new Map<string, boolean>();
    for (const [response, entry] of [...this.open]) {
      if (entry.stamp === stamp || response.closed) continue;
      if (!revoked.has(entry.bearer)) revoked.set(entry.bearer, await this.credentials.isRevoked(entry.bearer));
      if (revoked.get(entry.bearer)) cutOff(response);
      else entry.stamp = stamp;
    }
  }
}
