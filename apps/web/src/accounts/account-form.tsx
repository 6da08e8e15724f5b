import type { Account, AccountKind, EditAccountArgs } from '#ledger/api';
import { Archive, ArchiveRestore } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useBook } from '../books/books';
import { changesBetween } from '../entries/changes-between';
import { listIn } from '../entries/entry-draft';
import { useAccounts } from '../entries/queries';
import { useWrite } from '../outbox/use-write';
import { useMe } from '../session/me';
import { Button } from '../ui/button';
import { Checkbox, Choice, CurrencySelect, Field, NameSelect, Segments } from '../ui/field';
import { Form } from '../ui/form';
import { Note } from '../ui/states';
import { useWords, useWordsOf } from '../words/locale';
import { BalanceField, isDebt, signedBalance } from './balance-field';
import { words } from './words';

interface Props {
  account?: Account;
  onAdded?(name: string): void;
  onDone(): void;
}

/** Edits or merges `account`, or without one adds an account. */
export function AccountForm({ account, onAdded, onDone }: Props): ReactNode {
  const t = useWords();
  const [action, setAction] = useState<'update' | 'merge'>('update');
  if (!account) return <DetailsForm onAdded={onAdded} onDone={onDone} />;
  return (
    <div className="stack">
      <Segments label={t.edit} value={action} options={t.accounts.actions} onChange={setAction} />
      {action === 'merge' ? (
        <MergeForm account={account} onDone={onDone} />
      ) : (
        <DetailsForm account={account} onDone={onDone} />
      )}
    </div>
  );
}

function DetailsForm({ account, onAdded, onDone }: Props): ReactNode {
  const { accounts: t, item, name: nameLabel } = useWords();
  const own = useWordsOf(words);
  const me = useMe();
  const { book, isShared } = useBook();
  const [start] = useState({
    name: account?.name ?? '',
    kind: account?.kind ?? 'bank',
    currency: account?.currency ?? me.currency,
    owner: account ? (account.owner?.id ?? '') : me.id,
    last4: account?.last4 ?? '',
    aliases: account?.aliases.join(', ') ?? '',
    statementDay: String(account?.statementDay ?? ''),
    dueDay: String(account?.dueDay ?? ''),
    interestRate: String(account?.interestRate ?? ''),
    isDefault: account?.isDefault ?? false,
  });
  const [fields, setFields] = useState(start);
  const [balance, setBalance] = useState({ amount: '', isOwed: false });
  const write = useWrite('edit_account', () => {
    onAdded?.(fields.name.trim());
    onDone();
  });
  const { name, kind, currency, isDefault } = fields;
  const hasOwner = isShared && kind !== 'person';
  const isAnothers = hasOwner && ![me.id, ''].includes(fields.owner);
  const owners = [...(account?.owner?.id ? [account.owner] : []), ...(book?.members ?? [])].map(({ id, name }) => [
    id,
    name,
  ]);
  const set = (change: Partial<typeof fields>): void => setFields({ ...fields, ...change });
  const bound = (field: 'name' | 'last4' | 'aliases' | 'statementDay' | 'dueDay' | 'interestRate'): object => ({
    value: fields[field],
    onChange: ({ target }: { target: HTMLInputElement }) => set({ [field]: target.value }),
  });
  const chooseKind = (chosen: AccountKind): void => {
    set({ kind: chosen });
    setBalance({ ...balance, isOwed: isDebt(chosen) });
  };
  const detailsOf = (typed: typeof fields): Partial<EditAccountArgs> => ({
    kind: typed.kind,
    owner: (hasOwner && typed.owner) || undefined,
    last4: typed.last4 || undefined,
    aliases: listIn(typed.aliases),
    // 0 is no day, and no rate.
    statementDay: typed.kind === 'card' ? Number(typed.statementDay) : 0,
    dueDay: typed.kind === 'card' ? Number(typed.dueDay) : 0,
    interestRate: typed.kind === 'loan' ? Number(typed.interestRate) : 0,
    isDefault: typed.kind !== 'person' && !isAnothers && typed.isDefault,
  });
  const save = (): void => {
    const details = detailsOf(fields);
    const clear = hasOwner && !fields.owner ? ['owner' as const] : undefined;
    if (!account)
      return write.mutate({ action: 'add', name, currency, balance: signedBalance(balance), ...details, clear });
    const changes = changesBetween({ ...detailsOf(start), to: start.name }, { ...details, to: name }, [
      'last4',
      'owner',
    ]);
    if (Object.keys(changes).length === 0) return onDone();
    write.mutate({ ...changes, action: 'update', name: account.name });
  };
  const archiving = account && (
    <Button
      kind="quiet"
      icon={account.archived ? ArchiveRestore : Archive}
      onClick={() =>
        write.mutate({
          name: account.name,
          ...(account.archived ? { action: 'update', archived: false } : { action: 'archive' }),
        })
      }
    >
      {account.archived ? t.restore : t.archive}
    </Button>
  );
  return (
    <Form writes={[write]} onCancel={onDone} onSubmit={save} aside={archiving}>
      <div className="pair">
        <Field label={nameLabel}>
          <input data-first required maxLength={40} {...bound('name')} />
        </Field>
        <Field label={t.kind}>
          <Choice value={kind} options={t.kinds} onChange={chooseKind} />
        </Field>
      </div>
      {!account && (
        <BalanceField required={false} kind={kind} currency={currency} value={balance} onChange={setBalance} />
      )}
      <div className="pair">
        {!account && (
          <Field label={item.currency}>
            <CurrencySelect value={currency} onChange={(code) => set({ currency: code })} />
          </Field>
        )}
        {hasOwner && (
          <Field label={t.owner}>
            <Choice
              value={fields.owner}
              options={{ ...Object.fromEntries(owners), '': t.joint }}
              onChange={(owner) => set({ owner })}
            />
          </Field>
        )}
        {(kind === 'bank' || kind === 'card') && (
          <Field label={t.last4}>
            <input inputMode="numeric" pattern="\d{4}" maxLength={4} {...bound('last4')} />
          </Field>
        )}
        {kind === 'loan' && (
          <>
            <Field label={own.interestRate}>
              <input type="number" inputMode="decimal" min={0} max={100} step={0.0001} {...bound('interestRate')} />
            </Field>
            <p className="muted small across">{own.aboutRate}</p>
          </>
        )}
        {kind === 'card' &&
          (['statementDay', 'dueDay'] as const).map((field) => (
            <Field key={field} label={t[field]}>
              <input type="number" min={1} max={31} {...bound(field)} />
            </Field>
          ))}
      </div>
      <Field label={t.aliases}>
        <input placeholder={t.aliasesHint} {...bound('aliases')} />
      </Field>
      {kind !== 'person' && !isAnothers && (
        <Checkbox label={t.useByDefault} checked={isDefault} onChange={(checked) => set({ isDefault: checked })} />
      )}
    </Form>
  );
}

function MergeForm({ account: { name, currency }, onDone }: Props & { account: Account }): ReactNode {
  const { accounts: t } = useWords();
  const others = useAccounts().filter((other) => other.name !== name && other.currency === currency);
  const [to, setTo] = useState('');
  const [duplicate, setDuplicate] = useState(false);
  const write = useWrite('edit_account', onDone);
  return (
    <Form
      writes={[write]}
      verb={t.actions.merge}
      onCancel={onDone}
      onSubmit={() => write.mutate({ action: 'merge', name, to, duplicate })}
    >
      <Field label={t.mergeInto}>
        <NameSelect required names={others.map((other) => other.name)} value={to} onChange={setTo} />
      </Field>
      <Checkbox label={t.isDuplicate} checked={duplicate} onChange={setDuplicate} />
      {duplicate && <Note tone="warning">{t.aboutDuplicate}</Note>}
    </Form>
  );
}
