import mongoose from 'mongoose';
import { SHARED_DATABASE, type ToolsetRecord, TOOLSETS_COLLECTION } from '#contracts';
import type { StartContext } from './local-stores.js';

export const LEDGER = 'ledger';

const DUPLICATE_KEY = 11000;

/**
 * A toolset stays in the catalogue after its executor has gone, so `--no-ledger` retires the ledger, as `toolsets
 * retire` would. The record notes that it was the flag, so that a plain start undoes only that, also after a restore
 * from a backup. This runs before the gateway does, so that no request sees the wrong tools.
 *
 * Returns whether the ledger will be on offer.
 */
export async function switchLedger(isWanted: boolean, url: string, context: StartContext): Promise<boolean> {
  const client = await mongoose.mongo.MongoClient.connect(url);
  const toolsets = client
    .db(`${context.settings.NAMESPACE}_${SHARED_DATABASE}`)
    .collection<ToolsetRecord & { retiredByFlag?: true }>(TOOLSETS_COLLECTION);
  try {
    if (!isWanted) {
      const retire = [{ $set: { retired: true, retiredByFlag: true, claims: '$$REMOVE' } }];
      await toolsets.updateOne({ _id: LEDGER, retired: false }, retire);
      return false;
    }
    const restore = [{ $set: { retired: false, retiredByFlag: '$$REMOVE', claims: '$tools.name' } }];
    await toolsets.updateOne({ _id: LEDGER, retiredByFlag: true }, restore);
    return !(await toolsets.findOne({ _id: LEDGER, retired: true }));
  } catch (error) {
    if ((error as { code?: number }).code !== DUPLICATE_KEY) throw error;
    context.progress(
      'The ledger stays retired, because another toolset now has one of its tool names. "tallyline toolsets restore ledger" says which',
    );
    return false;
  } finally {
    await client.close();
  }
}
