import type { AccountKind } from '#ledger/api';
import type { ReactNode } from 'react';
import { AmountInput } from '../entries/amount-input';
import { parseNumber } from '../entries/parse-amount';
import { Field } from '../ui/field';
import { useWords } from '../words/locale';

/** A phone's number pad has no minus, and a card's statement shows a debt without one. So the sign is said in words. */
export interface TypedBalance {
  amount: string;
  isOwed: boolean;
}

export const isDebt = (kind: AccountKind): boolean => kind === 'card' || kind === 'loan';

export function signedBalance({ amount, isOwed }: TypedBalance): number | undefined {
  const size = parseNumber(amount) ?? undefined;
  return size && isOwed ? -size : size;
}

interface Props {
  kind: AccountKind;
  currency: string;
  value: TypedBalance;
  required: boolean;
  onChange(value: TypedBalance): void;
}

export function BalanceField({ kind, currency, value, required, onChange }: Props): ReactNode {
  const { accounts: t } = useWords();
  const [above, below] = t.signs[kind === 'person' ? 'person' : isDebt(kind) ? 'debt' : 'money'];
  return (
    <div className="pair">
      <Field label={required ? t.balance : t.balanceToday}>
        <AmountInput
          data-first
          allowsZero
          required={required}
          currency={currency}
          value={value.amount}
          onChange={(amount) => onChange({ ...value, amount })}
        />
      </Field>
      <Field label={t.sign}>
        <select
          value={value.isOwed ? 'below' : 'above'}
          onChange={({ target }) => onChange({ ...value, isOwed: target.value === 'below' })}
        >
          <option value="above">{above}</option>
          <option value="below">{below}</option>
        </select>
      </Field>
    </div>
  );
}
