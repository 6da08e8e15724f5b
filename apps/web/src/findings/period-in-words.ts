import type { Period } from '#ledger/api';
import { lastDayOf } from '../words/calendar';
import { useFormat, useWords } from '../words/locale';

export function usePeriodInWords(): (period: Period) => string {
  const { ledger } = useWords();
  const format = useFormat();
  return ({ startDate, endDate }) => {
    if (!startDate && !endDate) return ledger.allTime;
    const month = startDate?.endsWith('-01') && startDate.slice(0, 7);
    if (month && endDate === lastDayOf(month)) return format.month(month);
    return [...new Set([startDate, endDate])].map((day) => (day ? format.day(day) : '…')).join(' – ');
  };
}
