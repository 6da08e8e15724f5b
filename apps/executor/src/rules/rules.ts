import { Injectable, InjectModel, type Model } from '#toolkit';
import type { Book } from '../core/book/book.js';
import type { Effect } from '../core/book/part.js';
import { EffectKinds } from '../core/change/effect-kind.js';
import { Records, type StoredRecord } from '../core/change/records.js';
import { bookIsFull } from '../wording/refusals.js';
import { ruleKey, type StoredRule } from './rule.js';

export const RULE = 'Rule';
export const RULE_EFFECT = 'rule';
export const MAX_RULES = 5000;

/** A book's rules, one for each counterparty. */
@Injectable()
export class Rules extends Records<StoredRule> {
  constructor(@InjectModel(RULE) model: Model<StoredRecord>, kinds: EffectKinds) {
    super(RULE_EFFECT, model, kinds);
  }

  /** The effects that write these rules, in the place of any for the same counterparties. */
  async writing(book: Book, rules: StoredRule[]): Promise<Effect<StoredRule>[]> {
    const byKey = (all: StoredRule[]): Map<string, StoredRule> =>
      new Map(all.map((rule) => [ruleKey(rule.counterparty), rule]));
    const old = byKey(await this.all(book));
    const effects = [...byKey(rules)].map(([key, after]) => ({
      kind: this.kind,
      key,
      before: old.get(key) ?? null,
      after,
    }));
    if (old.size + effects.filter(({ before }) => !before).length <= MAX_RULES) return effects;
    throw bookIsFull(book.locale, MAX_RULES, ['条规则', 'rules']);
  }
}
