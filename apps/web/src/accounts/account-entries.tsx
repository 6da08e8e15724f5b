import type { Account, AccountItemPage, Item } from '#ledger/api';
import { Fragment, type ReactNode, useState } from 'react';
import { ItemDialog } from '../entries/item-dialog';
import { ItemLine } from '../entries/item-line';
import { ShowMore, useItemPages } from '../entries/item-pages';
import { sumOf } from '../entries/spending';
import { Loaded } from '../ui/states';
import { useFormat, useWords } from '../words/locale';

type Row = AccountItemPage['items'][number];

/** Newest first, each with what it changed and the balance after it. */
export function AccountEntries({ account }: { account: Account }): ReactNode {
  const t = useWords();
  const format = useFormat();
  const pages = useItemPages('list_account_items', { account: account.name });
  const [opened, setOpened] = useState<Item>();
  const money = (amount: number, sign?: 'always'): string => format.money(amount, account.currency, sign);

  const row = ({ change, balance, bookedOn, ...item }: Row, newer: Row | undefined, today: number): ReactNode => {
    const next = newer ? sumOf([newer.balance, -newer.change]) : bookedOn <= format.today() ? today : balance;
    // A stated balance is no entry, so without a line of its own the running balance would not add up.
    const stated = sumOf([next, -balance]);
    return (
      <Fragment key={item.id}>
        {stated !== 0 && <li className="small caution">{t.accounts.setByStating(money(stated, 'always'))}</li>}
        <li>
          <button onClick={() => setOpened(item)}>
            <ItemLine
              item={item}
              figure={
                <span className="two-figures">
                  <span className={change > 0 ? 'amount income' : 'amount'}>{money(change, 'always')}</span>
                  <span className="muted small figure">{money(balance)}</span>
                </span>
              }
            />
          </button>
        </li>
      </Fragment>
    );
  };
  return (
    <section className="card" aria-label={t.ledger.entries}>
      <header>
        <h2>{t.ledger.entries}</h2>
        <span className="muted small">{t.accounts.changeAndBalance}</span>
      </header>
      <Loaded query={pages}>
        {({ items, firstPage }) =>
          items.length === 0 ? (
            <p className="muted">{t.accounts.noEntries}</p>
          ) : (
            <ul className="rows">
              {items.map((item, index) => row(item, items[index - 1], firstPage.account.balance))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore pages={pages} />
      {opened && <ItemDialog item={opened} onDone={() => setOpened(undefined)} />}
    </section>
  );
}
