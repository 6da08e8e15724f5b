import { type ComponentProps, type ReactNode, useEffect, useRef } from 'react';
import { useWords } from '../words/locale';
import { parseAmount } from './parse-amount';

type Props = Omit<ComponentProps<'input'>, 'onChange'> & { value: string; onChange(text: string): void };

/** Keeps its form from being sent until `parseAmount` can read it. */
export function AmountInput({ value, onChange, ...rest }: Props): ReactNode {
  const t = useWords();
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current!.setCustomValidity(parseAmount(value) ? '' : t.item.badAmount), [value, t]);
  return (
    <input
      ref={input}
      className="figure"
      inputMode="decimal"
      autoComplete="off"
      required
      value={value}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}
