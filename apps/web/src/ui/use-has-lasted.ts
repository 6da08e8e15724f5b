import { useEffect, useState } from 'react';

/** Longer than the gap in a double tap. */
export const DOUBLE_TAP_MS = 600;

/** Whether `value` has stayed the same for `ms`. */
export function useHasLasted(value: unknown, ms: number): boolean {
  const [lasted, setLasted] = useState<{ value: unknown }>();
  useEffect(() => {
    const timer = setTimeout(() => setLasted({ value }), ms);
    return () => {
      clearTimeout(timer);
      setLasted(undefined);
    };
  }, [value, ms]);
  return lasted !== undefined && lasted.value === value;
}
