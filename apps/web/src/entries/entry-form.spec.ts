import fc from 'fast-check';
import { changedContent, newContent } from '../../../executor/src/calls/content-of';
import { contentView } from '../../../executor/src/calls/item-view';
import { Book, newBook, ownBookId } from '../../../executor/src/core/book/book';
import { changesBetween, CLEARABLE } from './changes-between';
import { draftOf, draftOfStored, type EntryDraft } from './entry-draft';
import { type EntryForm, formOf, type FormSetting, type SideForm } from './entry-form';

const TYPES = { expense: 'Expense', income: 'Income', refund: 'Refund', transfer: 'Transfer' };
const ACCOUNTS = [
  { name: 'Chase', kind: 'bank', currency: 'USD' },
  { name: 'Wallet', kind: 'cash', currency: 'USD' },
  { name: 'Berlin', kind: 'bank', currency: 'EUR' },
  { name: 'Sam', kind: 'person', currency: 'USD' },
  { name: 'Eva', kind: 'person', currency: 'EUR' },
] as const;

const settingOf = (isNew: boolean, usual?: string): FormSetting => ({
  accounts: ACCOUNTS.map((account) => ({ ...account, isDefault: account.name === usual })),
  home: 'USD',
  isNew,
  typeNames: TYPES,
});

function bookOf(usual?: string): Book {
  const book = new Book(newBook(ownBookId('me'), 'me'), { userId: 'me', locale: 'en-US' });
  for (const account of ACCOUNTS) book.accounts.add({ ...account, isDefault: account.name === usual || undefined });
  return book;
}

/** What a user does to one control, as its `onChange` has it. */
type Edit = (draft: EntryDraft, form: EntryForm) => Partial<EntryDraft>;

const described = (name: string, edit: Edit): Edit => Object.assign(edit, { [fc.toStringMethod]: () => name });
const setting = (field: keyof EntryDraft, ...values: unknown[]) =>
  fc.constantFrom(...values.map((value) => described(`${field}=${value}`, () => ({ [field]: value }))));

const shareWith = (whose: object): Edit =>
  described(`share with ${JSON.stringify(whose)}`, ({ amount }) => ({
    shares: [
      { amount: String(Number(amount) - 4), category: 'Food' },
      { amount: '4', ...whose },
    ],
  }));

const edits = fc.array(
  fc.oneof(
    setting('type', ...Object.keys(TYPES)),
    setting('amount', '10', '25'),
    setting('currency', 'USD', 'EUR', 'JPY'),
    setting('account', '', 'Chase', 'Wallet', 'Berlin', 'Sam'),
    setting('toAccount', '', 'Chase', 'Wallet', 'Berlin'),
    setting('category', 'Food', 'Travel'),
    setting('title', '', 'Dinner'),
    setting('tags', '', 'Rome, work'),
    fc.constantFrom(
      described('no shares', () => ({ shares: [] })),
      ...[{ category: 'Travel' }, { account: 'Sam' }, { account: 'Eva' }].map(shareWith),
      ...[shareWith({ account: 'Kim ', newIn: 'EUR' }), shareWith({ account: 'sam', newIn: 'EUR' })],
    ),
  ),
  { maxLength: 7 },
);

/** Makes the edits, and then fills in whatever the form still asks for. */
function filledIn(start: EntryDraft, made: Edit[], around: FormSetting, typed: string): EntryDraft {
  const charge = ({ account, charge }: SideForm, currency: string) =>
    charge?.typed === '' && { typed, account: account!, currency };
  const asked: Edit[] = [
    ({ amount, category }) => ({ amount: amount || '12', category: category || 'Health' }),
    (_, { own }) => (own.account === undefined ? { account: '' } : {}),
    (_, { to }) => (to && to.account === undefined ? { toAccount: '' } : {}),
    (_, { own }) => (own.account === undefined ? { account: '' } : {}),
    ({ shares }, { unshared }) => ({
      shares: shares.map((share, at) => (at ? share : { ...share, amount: String(Number(share.amount) + unshared) })),
    }),
    (draft, { own, to, shares, currency }) => ({
      accountCharge: charge(own, currency) || draft.accountCharge,
      toCharge: (to && charge(to, currency)) || draft.toCharge,
      shares: draft.shares.map((share, at) => ({
        ...share,
        charge: (shares[at] && charge(shares[at], currency)) || share.charge,
      })),
    }),
  ];
  return [asked[0], ...made, ...asked].reduce(
    (draft, edit) => ({ ...draft, ...edit(draft, formOf(draft, around)) }),
    start,
  );
}

/** An entry as a user reads it off the form. */
function shownIn(draft: EntryDraft, { currency, untitled, category, own, to, shares }: EntryForm): object {
  const charged = (side?: SideForm) => side?.charge && Number(side.charge.typed);
  return {
    ...{ type: draft.type, amount: Number(draft.amount), currency, title: draft.title || untitled },
    ...(category && { category }),
    ...{ account: own.account || undefined, accountAmount: charged(own), accountCurrency: own.charge?.currency },
    ...{ toAccount: to?.account || undefined, toAmount: charged(to), toCurrency: to?.charge?.currency },
    splits:
      shares[0] &&
      shares.map((share) => ({
        ...{ amount: Number(share.amount), category: share.category },
        ...{ account: share.account || undefined, accountAmount: charged(share) },
      })),
    tags: draft.tags ? draft.tags.split(', ') : undefined,
    remark: '',
  };
}

test('the ledger stores what the form shows, for a new entry and after each later edit', () => {
  const usuals = fc.constantFrom(undefined, 'Chase', 'Berlin');
  fc.assert(
    fc.property(usuals, edits, fc.array(edits, { maxLength: 3 }), (usual, first, later) => {
      const book = bookOf(usual);
      let stored: ReturnType<typeof newContent> | undefined;
      for (const [round, made] of [first, ...later].entries()) {
        const accounts = book.accounts.all.map((account) => ({ ...account, isDefault: Boolean(account.isDefault) }));
        const around = { ...settingOf(!stored), accounts };
        const start = stored ? draftOfStored(contentView(stored, book)) : draftOf();
        const draft = filledIn(start, made, around, String(7 + round));
        const form = formOf(draft, around);
        expect(form.isComplete).toBe(true);

        for (const person of form.additions.people) book.accounts.add({ ...person, kind: 'person' });
        stored = stored
          ? changedContent(stored, changesBetween(formOf(start, around).args, form.args, CLEARABLE), book)
          : newContent(form.args, book, 'USD');
        const { category, ...kept } = contentView(stored, book);
        expect({ ...kept, ...(form.category && { category }) }).toEqual(shownIn(draft, form));
      }
    }),
    { seed: 1, numRuns: 400 },
  );
});

const INN = { type: 'expense', title: 'Inn', category: 'Travel', remark: '', amount: 9000, currency: 'JPY' } as const;

test('a charge is asked for again when its amount, currency or account is edited', () => {
  const draft = draftOfStored({ ...INN, account: 'Chase', accountAmount: 60, accountCurrency: 'USD' });
  const after = (edit: Partial<EntryDraft>) => formOf({ ...draft, ...edit }, settingOf(false));
  expect(after({ title: 'Hotel' })).toMatchObject({ isComplete: true, args: { accountAmount: 60 } });
  for (const edit of [{ amount: '12000' }, { currency: 'EUR' }, { account: 'Wallet' }])
    expect(after(edit)).toMatchObject({ isComplete: false, own: { charge: { currency: 'USD', typed: '' } } });
});

test('an account that is no longer listed still has its charge asked for', () => {
  const draft = draftOfStored({ ...INN, account: 'Old', accountAmount: 50, accountCurrency: 'GBP' });
  expect(formOf({ ...draft, amount: '1' }, settingOf(false)).own.charge).toEqual({ currency: 'GBP', typed: '' });
});

test.each([{ toAccount: 'Sam' }, { account: 'Sam' }])(
  'a repayment with only %j takes the default, or waits',
  (side) => {
    const draft = draftOf({ type: 'transfer', amount: 40, ...side });
    expect(formOf(draft, settingOf(true)).isComplete).toBe(false);
    const { own, to, isComplete } = formOf(draft, settingOf(true, 'Chase'));
    expect([isComplete, [own.account, to!.account].sort()]).toEqual([true, ['Chase', 'Sam']]);
  },
);

test("a friend's share of a foreign bill starts from what the card was charged", () => {
  const splits = [
    { amount: 6000, category: 'Travel' },
    { amount: 3000, account: 'Sam' },
  ];
  const { args } = formOf(draftOf({ ...INN, account: 'Chase', accountAmount: 61, splits }), settingOf(true));
  expect(args.splits![1]).toEqual({ amount: 3000, account: 'Sam', accountAmount: 20.33 });
});
