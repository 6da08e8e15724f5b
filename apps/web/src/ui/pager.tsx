import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useWords } from '../words/locale';
import { Button } from './button';

interface Props {
  page: { pageNum: number; pageSize: number; total: number };
  onTurn(pageNum: number): void;
}

/** Turns a list's pages, and turns back by itself when the list has shrunk. */
export function Pager({ page: { pageNum, pageSize, total }, onTurn }: Props): ReactNode {
  const { pager: t } = useWords();
  const last = Math.max(1, Math.ceil(total / pageSize));
  useEffect(() => {
    if (pageNum > last) onTurn(last);
  }, [pageNum, last, onTurn]);
  return (
    last > 1 && (
      <div className="actions more">
        <Button icon={ChevronLeft} label={t.previous} disabled={pageNum === 1} onClick={() => onTurn(pageNum - 1)} />
        <span className="muted small">{t.at(pageNum, last)}</span>
        <Button icon={ChevronRight} label={t.next} disabled={pageNum >= last} onClick={() => onTurn(pageNum + 1)} />
      </div>
    )
  );
}
