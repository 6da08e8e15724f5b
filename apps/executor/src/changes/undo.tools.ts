import {
  type Call,
  Describe,
  inLanguage,
  IsOptional,
  type Outcome,
  Preview,
  type Proposal,
  Tool,
  Tools,
} from '#toolkit';
import { type ItemView, viewOf } from '../items/item-view.js';
import { IsId } from '../ledger/fields.js';
import type { Ledger } from '../ledger/ledger.js';
import { Ledgers } from '../ledger/ledgers.js';
import { laterFirst } from '../ledger/stamp.js';
import { sentences } from '../wording/phrases.js';
import { conflict, nothingToChange } from '../wording/refusals.js';
import { ChangeLog } from './change-log.js';
import { changeView, type ChangeView, originalInWords } from './change-view.js';
import { type Change, originalKindOf } from './change.js';
import { Reversals } from './reversals.js';

export class Undo {
  @Describe('From an earlier result. Leave out for the last change.')
  @IsOptional()
  @IsId()
  changeId?: string;
}

interface UndoResult extends Outcome {
  changeId: string;
  undone: ChangeView;
  /** The entry as it now stands, where one was restored. */
  item?: ItemView;
}

@Tools()
export class UndoTools {
  constructor(
    private readonly ledgers: Ledgers,
    private readonly changeLog: ChangeLog,
    private readonly reversals: Reversals,
  ) {}

  @Tool({ name: 'undo', description: 'Takes back a change or an import (撤销).', effect: 'write' })
  async undo(args: Undo, call: Call): Promise<UndoResult> {
    const { locale } = call;
    const ledger = await this.ledgers.lock(call);
    const { categories } = ledger;
    const change = await this.target(args, ledger, call);
    const item = await this.reversals.prepare(change, ledger, call);
    const words = originalInWords(change, categories, call);
    return {
      message: sentences(
        locale,
        change.kind === 'undo'
          ? inLanguage(locale, `已重做：${words}`, `Redid ${words}`)
          : inLanguage(locale, `已撤销：${words}`, `Undid ${words}`),
      ),
      changeId: await this.reversals.commit(change, item, ledger, call),
      undone: changeView({ ...change, undone: true }, categories, call),
      item: item && !item.deleted ? viewOf(item, categories) : undefined,
    };
  }

  @Preview('undo')
  async describe(args: Undo, call: Call): Promise<Proposal | null> {
    const { locale } = call;
    const ledger = await this.ledgers.read(call);
    const change = await this.target(args, ledger, call);
    if (!(await this.needsConsent(change, ledger, call))) return null;
    await this.reversals.prepare(change, ledger, call);
    const words = originalInWords(change, ledger.categories, call);
    return {
      message:
        change.kind === 'undo'
          ? inLanguage(locale, `重做：${words}`, `Redo ${words}`)
          : inLanguage(locale, `撤销：${words}`, `Undo ${words}`),
      basis: change._id.toHexString(),
    };
  }

  private async needsConsent(change: Change, ledger: Ledger, call: Call): Promise<boolean> {
    const isWide = Boolean(change.batch) || originalKindOf(change) === 'merge_category';
    const mayBePlanted = call.afterResults && change.runId !== call.runId;
    return isWide || mayBePlanted || change.kind === 'undo' || change.runId !== (await this.lastRunId(ledger, call));
  }

  /** For a change that was undone and redone, its latest redo. */
  private async target({ changeId }: Undo, ledger: Ledger, call: Call): Promise<Change> {
    const { locale } = call;
    if (!changeId) {
      const last = await this.changeLog.lastStanding(ledger);
      if (last) return last;
      throw nothingToChange(locale, '没有可以撤销的改动。', 'There is nothing to undo.');
    }
    const change = await this.changeLog.named(ledger, changeId, call);
    if (change.undone) throw conflict(locale, '这次改动已经撤销过了。', 'That change has already been undone.');
    return (await this.changeLog.logged(ledger, { 'of.id': change._id })) ?? change;
  }

  /**
   * The run that made the last change. What the calling run has undone still counts, so a model can take back one
   * message's changes unasked, and cannot walk on through the ledger.
   */
  private async lastRunId(ledger: Ledger, { runId }: Call): Promise<string | undefined> {
    const standing = await this.changeLog.lastStanding(ledger);
    if (!standing) return undefined;
    const undos = await this.changeLog.allLogged(ledger, { kind: 'undo', runId, stamp: { $gt: standing.stamp } });
    return [standing, ...undos.map(({ took }) => took!)].sort(laterFirst)[0]!.runId;
  }
}
