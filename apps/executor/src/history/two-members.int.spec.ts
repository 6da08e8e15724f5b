import fc from 'fast-check';
import { share, useLedger, type User } from '../testing/ledger-under-test.js';
import { ACCOUNTS, type PlainEntry, type PlainStatedBalance, SimpleBook } from '../testing/simple-book.js';

const { newUser, toolset } = useLedger();

const TODAY = '2026-03-15';
const CATEGORIES = ['餐饮', '交通', '旅行'];
const date = fc.constantFrom('2025-12-30', '2026-01-02', '2026-03-10', TODAY, TODAY);
const cents = fc.integer({ min: 1, max: 99_999 });
const [account, category] = [fc.constantFrom(...ACCOUNTS), fc.constantFrom(...CATEGORIES)];
const shares = fc.array(fc.tuple(fc.oneof(category, category, account), cents), { minLength: 1, maxLength: 3 });
const pick = fc.nat(50);
const step = (weight: number, kind: string, fields = {}) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), who: fc.nat(1), ...fields }),
});
const steps = fc.array(
  fc.oneof(
    step(5, 'record', {
      type: fc.constantFrom('expense', 'income', 'refund'),
      date,
      shares,
      account: fc.option(account, { nil: undefined }),
    }),
    step(2, 'lend', { date, cents, account: fc.constantFrom('甲', '乙') }),
    step(2, 'correct', { pick, date, account: fc.constantFrom('甲', '乙') }),
    step(1, 'remove', { pick }),
    step(3, 'state', { account, date, cents }),
    step(1, 'unstate', { account, date }),
    step(1, 'remember', { account, cents }),
    step(1, 'move', { category, toCategory: category }),
    step(1, 'merge', { pair: fc.constantFrom(['甲', '乙'], ['旅行', '交通']) }),
    step(1, 'bring', { rows: fc.array(fc.tuple(date, fc.boolean()), { minLength: 1, maxLength: 3 }) }),
    step(2, 'undoOwn'),
    step(3, 'undo', { pick }),
    step(2, 'redo', { pick }),
  ),
  { minLength: 20, maxLength: 30 },
);

const one = <T>(all: T[], pick: number): T | undefined => all[pick % all.length];
const inCents = (amount = 0) => Math.round(amount * 100);

/** Makes each step in the real book and in the simple one. */
class Household {
  private readonly simple = new SimpleBook();
  private readonly made: string[] = [];
  private readonly undos: { changeId: string; of: string }[] = [];
  /** The changes in force. */
  private standing: { id: string }[] = [];
  /** A redone change is both its author's and the redoer's to undo. */
  private makers: { id: string; by: User; isRedo?: true }[] = [];
  /** Merges of the accounts, and balances that were stated for both while they were one. */
  private readonly merges = new Set<string>();
  private readonly forBoth = new Set<string>();
  private steps = 0;
  private user!: User;

  constructor(private readonly members: User[]) {}

  async take({ kind, who, ...args }) {
    [this.user, this.steps] = [this.members[who]!, this.steps + 1];
    await this[kind](args);
  }

  async record({ type, date, shares, account }) {
    const splits = shares.map(([name, cents]) => ({
      amount: cents / 100,
      [ACCOUNTS.includes(name) ? 'account' : 'category']: name,
    }));
    const amount = shares.reduce((sum, [, cents]) => sum + cents, 0) / 100;
    this.recorded(await this.user.add({ type, date, account, amount, splits }), { type, date, shares, account });
  }

  async lend({ date, cents, account }) {
    const result = await this.user.add({ category: undefined, date, account, toAccount: '老王', amount: cents / 100 });
    this.recorded(result, { type: 'transfer', date, account, shares: [['老王', cents]] });
  }

  async correct({ pick, date, account }) {
    const [id, entry] = one(this.simple.entries, pick) ?? [];
    if (!id) return;
    const { changeId } = await this.user.ok('update_item', { id, date, account });
    this.wrote(changeId, [[`entry ${id}`, { ...entry, date, account: this.simple.shown(account) }]]);
  }

  async remove({ pick }) {
    const [id] = one(this.simple.entries, pick) ?? [];
    if (id) this.wrote((await this.user.ok('delete_item', { id })).changeId, [[`entry ${id}`, undefined]]);
  }

  async state({ date, cents, ...args }) {
    const { changeId } = await this.user.ok('set_balance', { ...args, date, amount: cents / 100 });
    const [account, statedAt] = [this.simple.shown(args.account), date === TODAY ? this.steps : undefined];
    if (account === this.simple.shown('甲') && account === '乙') this.forBoth.add(changeId);
    this.wrote(changeId, [[`stated ${account} ${date}`, { account, date, cents, statedAt, step: this.steps }]]);
  }

  async unstate({ date, ...args }) {
    const account = this.simple.shown(args.account);
    const gone = this.simple
      .filled<PlainStatedBalance>('stated ')
      .filter(([, one]) => one.date === date && this.simple.shown(one.account) === account);
    const { changeId, code } = await this.user.call('set_balance', { ...args, date, remove: true });
    expect(code).toBe(gone.length > 0 ? undefined : 'nothing_to_change');
    if (changeId)
      this.wrote(
        changeId,
        gone.map(([name]) => [`stated ${name}`, undefined]),
      );
  }

  /** States today's balance, and then records exactly what that leaves unexplained. */
  async remember({ account, cents }) {
    await this.state({ account, cents, date: TODAY });
    const { unexplained } = this.simple.balanceOf(this.simple.shown(account), TODAY);
    if (unexplained === 0) return;
    this.steps++;
    await this.record({
      type: unexplained > 0 ? 'income' : 'expense',
      date: TODAY,
      shares: [['餐饮', Math.abs(unexplained)]],
      account,
    });
    expect((await this.user.ok('list_accounts', { account })).accounts).toMatchObject([
      { balance: cents / 100, unexplained: 0 },
    ]);
  }

  async move(args) {
    const [from, to] = [this.simple.shown(args.category), this.simple.shown(args.toCategory)];
    const moves = ([name]) => from !== to && this.simple.shown(name) === from;
    const moved = this.simple.entries.filter(([, { shares }]) => shares.some(moves));
    const { changeId, moved: count = 0 } = await this.user.call('move_items', args);
    expect(count).toBe(moved.length);
    const after = (entry: PlainEntry) => ({
      ...entry,
      shares: entry.shares.map((part) => (moves(part) ? [to, part[1]] : part)),
    });
    if (count)
      this.wrote(
        changeId,
        moved.map(([id, entry]) => [`entry ${id}`, after(entry)]),
      );
  }

  async merge({ pair: [name, to] }) {
    if (this.simple.shown(name) === to) return;
    const [tool, more] = ACCOUNTS.includes(name) ? ['edit_account', { duplicate: true }] : ['edit_category', {}];
    const { changeId } = await this.user.ok(tool, { action: 'merge', name, to, ...more });
    if (ACCOUNTS.includes(name)) this.merges.add(changeId);
    this.wrote(changeId, [[`merged ${name}`, { into: to }]]);
  }

  /** Each row has an amount of its own, so that none is taken for a duplicate. */
  async bring({ rows }) {
    const plain = rows.map(([date, isIncome], n) => ({
      type: isIncome ? 'income' : 'expense',
      date,
      shares: [['其他', 1_000_000 + this.steps * 10 + n]],
      author: this.user.id,
    }));
    const lines = plain.map(
      ({ date, type, shares: [[, cents]] }) =>
        `${date},Zq${cents},${type === 'income' ? ',' : ''}${cents / 100}${type === 'income' ? '' : ','}`,
    );
    const content = ['Date,Description,Debit,Credit', ...lines].join('\n');
    const { id: fileId } = await toolset().files.save(this.user.id, {
      name: 'bank.csv',
      contentType: 'text/csv',
      content,
    });
    const { changeId } = await this.user.ok('import_bill', { fileId });
    const items = await this.user.items({ keyword: 'Zq' });
    const idOf = ({ shares: [[, cents]] }) => items.find(({ amount }) => inCents(amount) === cents).id;
    this.wrote(
      changeId,
      plain.map((entry) => [`entry ${idOf(entry)}`, entry]),
    );
  }

  async undoOwn() {
    const last = this.makers.findLast(({ id, by }) => by === this.user && this.standing.some((one) => one.id === id));
    if (last) await this.undone(last.id, {});
  }

  async undo({ pick }) {
    const changeId = one(this.made, pick);
    if (changeId) await this.undone(changeId, { changeId });
  }

  /** The real book may refuse a redo for caution's sake, but never makes one that loses a later entry. */
  async redo({ pick }) {
    const undo = one(this.undos, pick);
    if (!undo || !(await this.user.call('undo', { changeId: undo.changeId })).success) return;
    this.simple.redo(undo.of);
    this.undos.splice(this.undos.indexOf(undo), 1);
    this.standing.push({ id: undo.of });
    this.makers.push({ id: undo.of, by: this.user, isRedo: true });
  }

  async expectAgreement() {
    const { simple, user } = this;
    for (const date of [TODAY, '2026-01-01']) {
      const { accounts } = await user.ok('list_accounts', { date });
      const real = accounts.map(({ name, balance, unexplained }) => ({
        name,
        balance: inCents(balance),
        unexplained: inCents(unexplained),
      }));
      expect(real).toEqual(
        ACCOUNTS.filter((name) => simple.shown(name) === name).map((name) => ({
          name,
          ...simple.balanceOf(name, date),
        })),
      );
    }
    const { totals, byCategory } = await user.ok('get_summary');
    const spentOn = (name: string) =>
      byCategory.reduce(
        (sum, row) =>
          sum + (row.category === name ? inCents(row.amount) * ({ expense: 1, refund: -1 }[row.type] ?? 0) : 0),
        0,
      );
    const own = await user.ok('get_summary', { member: 'me', month: '2026-03' });
    expect([
      inCents(totals[0]?.spent),
      inCents(totals[0]?.income),
      inCents(own.totals[0]?.spent),
      ...CATEGORIES.map(spentOn),
    ]).toEqual([
      simple.total('spent'),
      simple.total('income'),
      simple.total('spent', ({ author, date }) => author === user.id && date >= '2026-03'),
      ...CATEGORIES.map((name) => simple.total('spent', (_, category) => category === name)),
    ]);
  }

  private async undone(id: string, args: object) {
    const result = await this.user.call('undo', args);
    const later = this.standing.slice(this.standing.findIndex((change) => change.id === id));
    const isReliedOn = this.merges.has(id) && later.some((change) => this.forBoth.has(change.id));
    expect(result.code).toBe(this.simple.canUndo(id) && !isReliedOn ? undefined : 'conflict');
    if (!result.success) return;
    this.simple.undo(id);
    this.undos.push({ changeId: result.changeId, of: id });
    this.standing = this.standing.filter((change) => change.id !== id);
    this.makers = this.makers.filter((maker) => maker.id !== id || !maker.isRedo);
  }

  private recorded({ changeId, item }, { account, shares, ...entry }) {
    const named = {
      account: account && this.simple.shown(account),
      shares: shares.map(([name, cents]) => [this.simple.shown(name), cents]),
    };
    const typedAt = this.simple.placeOf({ ...entry, ...named } as PlainEntry, this.steps);
    this.wrote(changeId, [[`entry ${item.id}`, { ...entry, ...named, author: this.user.id, typedAt }]]);
  }

  private wrote(id: string, values: [string, any][]) {
    this.simple.write(id, values);
    this.made.push(id);
    this.standing.push({ id });
    this.makers.push({ id, by: this.user });
  }
}

it('agrees with a simple book on every balance and sum, whatever two members write, undo, merge and import', async () => {
  const agrees = fc.asyncProperty(steps, async (sequence) => {
    const [owner, member] = [newUser(), newUser()];
    const book = await share(owner, [member]);
    await owner.in(book).open({ 甲: 'bank', 乙: 'wallet', 老王: 'person' });
    const household = new Household([owner.in(book), member.in(book)]);
    for (const step of sequence) {
      await household.take(step);
      await household.expectAgreement();
    }
  });
  await fc.assert(agrees, { seed: 20260315, numRuns: 12, endOnFailure: true });
});
